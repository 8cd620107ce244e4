# The comparison of markers is in ../roc, with its data.
source("../common.R")

# k is both, first only, second only, neither. Tango (1998): the score test, inverted by bisection.
tango <- function(k, level) {
  n <- sum(k); b <- k[2]; c <- k[3]
  sapply(c(1, -1), function(side) {
    range <- sort(c(-side, (b - c) / n))
    for (i in 1:60) {
      d <- mean(range); linear <- -b - c + (2 * n - b + c) * d
      q <- (sqrt(max(0, linear^2 + 8 * n * c * d * (1 - d))) - linear) / (4 * n)
      range[if (b - c - n * d > side * critical(level) * sqrt(max(0, n * (2 * q + d * (1 - d))))) 1 else 2] <- d
    }
    d
  })
}
stopifnot(round(tango(c(59, 6, 16, 80), 0.95), 4) == c(-0.1240, -0.0054))  # Fagerland, Lydersen and Laake (2017).
difference <- function(k, level) list(value = (k[2] - k[3]) / sum(k), interval = tango(k, level),
                                      p = if (k[2] + k[3] == 0) 1 else as.numeric(binom.test(k[2], k[2] + k[3])$p.value))

# The delta method on the eight cells. Each measure is a product of sums of cells, each to the power 1 or -1.
ratio <- function(k, level, first, power) {
  measure <- function(sums) prod(sapply(sums, function(i) sum(k[i]))^power)
  slope <- function(sums) colSums(power * t(sapply(sums, function(i) (1:8 %in% i) / sum(k[i]))))
  second <- lapply(first, function(i) c(1, 3, 2, 4, 5, 7, 6, 8)[i]); value <- measure(first) / measure(second)
  error <- sqrt(sum(k * (slope(first) - slope(second))^2)); varies <- is.finite(error) && error > 1e-12
  list(value = value, interval = if (varies) value * exp(c(-1, 1) * critical(level) * error) else NA,
       p = if (varies) 2 * pnorm(-abs(log(value)) / error) else NA)
}
contrasts <- function(k, level) list(
  sensitivity_difference = difference(k[1:4], level), specificity_difference = difference(k[8:5], level),
  ppv_ratio = ratio(k, level, list(1:2, c(1:2, 5:6)), c(1, -1)), npv_ratio = ratio(k, level, list(7:8, c(3:4, 7:8)), c(1, -1)),
  lr_positive_ratio = ratio(k, level, list(1:2, 1:4, 5:6, 5:8), c(1, -1, -1, 1)),
  lr_negative_ratio = ratio(k, level, list(3:4, 1:4, 7:8, 5:8), c(1, -1, -1, 1)))

d <- read.csv("synthetic_counts.csv")
save_expected(tables = setNames(by_row(d, function(k) list(counts = as.list(k[-1]), levels = lapply(LEVELS, function(level)
  list(level = level, contrasts = contrasts(as.numeric(k[-1]), level))))), d$id))
