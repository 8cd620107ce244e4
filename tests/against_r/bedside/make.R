# The invented tests are stated here, each beside the keys that give it to the tool.
source("../common.R")
revised <- function(p, ratio) plogis(qlogis(p) + log(ratio))

# The score interval for a product of ratios, by maximising the likelihood numerically under each value of it.
# x of n are the diseased and the others of each test in turn. `published` is one more ratio, with its 95% limits.
product_interval <- function(x, n, level, published = c(1, 1, 1)) {
  power <- rep_len(c(1, -1), length(x))
  limit <- function(side) {
    error <- abs(log(published[if (side < 0) 2 else 3] / published[1])) / critical(0.95)
    chi_squared <- function(log_ratio) {
      # The free values are the published ratio's error, in SDs, and every log proportion but the last.
      chances <- function(free) exp(c(free[-1], sum(head(power, -1) * free[-1]) + log(published[1]) + free[1] * error - log_ratio))
      loss <- function(free) { p <- chances(free); if (any(p > 1)) 1e10 else free[1]^2 / 2 - sum(dbinom(x, n, p, log = TRUE)) }
      free <- c(0, log(head((x + 0.5) / (n + 1), -1))); free[2] <- free[2] - max(0, log(tail(chances(free), 1)) + 0.5)
      for (again in 1:2) free <- nlminb(free, loss, upper = c(Inf, rep(0, length(x) - 1)), control = list(rel.tol = 1e-14))$par
      p <- chances(free)
      free[1]^2 + sum(((x - n * p)^2 / (n * p * (1 - p)))[p < 1])
    }
    middle <- sum(power * log(pmax(x, 0.5) / n)) + log(published[1])
    exp(root(function(r) chi_squared(r) - qchisq(level, 1), middle + c(0, 4 * side)))
  }
  c(if (any(x[power > 0] == 0)) 0 else limit(-1), if (any(x[power < 0] == 0)) Inf else limit(1))
}
stopifnot(all.equal(product_interval(c(36, 16), c(40, 80), 0.95), koopman(36, 40, 16, 80), tolerance = 1e-5))

case <- function(query, pretest, ratio, limits)
  list(query = query, value = revised(pretest, ratio), interval = revised(pretest, limits))
counted <- function(query, pretest, x, n, level = 0.95)
  case(query, pretest, (x[1] / n[1]) / (x[2] / n[2]), koopman(x[1], n[1], x[2], n[2], level))
multiplied <- function(query, pretest, x, n, level = 0.95, published = c(1, 1, 1))
  case(query, pretest, prod((x / n)^c(1, -1)) * published[1], product_interval(x, n, level, published))
FIRST <- "tp=42&fp=13&fn=8&tn=87"
one_test <- list(
  positive = counted(paste0("pretest=15&result=positive&", FIRST), 0.15, c(42, 13), c(50, 100)),
  negative_at_99 = counted(paste0("pretest=1:4&level=99&result=negative&", FIRST), 0.2, c(8, 87), c(50, 100), 0.99),
  zero_cell = counted("pretest=30&result=positive&tp=18&fp=0&fn=7&tn=40", 0.3, c(18, 0), c(25, 40)),
  rates_and_sizes = counted("pretest=1 in 5000&result=positive&sensitivity=93&specificity=99.5&n_diseased=70&n_non_diseased=900",
                            1 / 5000, c(0.93 * 70, 0.005 * 900), c(70, 900)),
  published = case("pretest=25&result=positive&lr_positive=6&lr_positive_low=3.5&lr_positive_high=12", 0.25, 6, c(3.5, 12)),
  band = case("pretest=40&result=2&band1_lr=0.2&band2_lr=1.5&band2_low=0.9&band2_high=2.4&band3_lr=8", 0.4, 1.5, c(0.9, 2.4)))
several_tests <- list(
  two = multiplied(paste0("pretest=15&result=positive&", FIRST, "&result_2=negative&tp_2=27&fp_2=20&fn_2=5&tn_2=44"),
                   0.15, c(42, 13, 5, 44), c(50, 100, 32, 64)),
  lowest_level = multiplied(paste0("pretest=15&result=positive&", FIRST, "&level_2=90&result_2=positive&tp_2=27&fp_2=20&fn_2=5&tn_2=44"),
                            0.15, c(42, 13, 27, 20), c(50, 100, 32, 64), 0.9),
  zero_cell = multiplied(paste0("pretest=2&result=positive&tp=18&fp=0&fn=7&tn=40&result_2=positive&", gsub("=", "_2=", FIRST)),
                         0.02, c(18, 0, 42, 13), c(25, 40, 50, 100)),
  full_cell = multiplied(paste0("pretest=5&result=positive&", FIRST, "&result_2=positive&tp_2=12&fp_2=9&fn_2=0&tn_2=21"),
                         0.05, c(42, 13, 12, 9), c(50, 100, 12, 30)),
  with_published = multiplied(paste0("pretest=5&result=positive&", FIRST, "&result_2=positive&lr_positive_2=6&lr_positive_low_2=3.5&lr_positive_high_2=12"),
                              0.05, c(42, 13), c(50, 100), published = c(6, 3.5, 12)))

# Two tests. Each group's joint table has one free cell: it is taken over its range, and the extremes are kept.
se <- c(0.8, 0.65); sp <- c(0.7, 0.55); pretest <- 0.2
joint <- function(p, from) {
  both <- seq(from, 1, 1e-4); cells <- cbind(both, p[1] - both, p[2] - both, 1 - p[1] - p[2] + both)
  round(cells[apply(cells > -1e-12, 1, all), ], 12) + 0
}
span <- function(cell, agreeing) {
  ends <- lapply(list(se, 1 - sp), function(p) range(joint(p, agreeing * prod(p))[, cell]))
  revised(pretest, ends[[1]] / rev(ends[[2]]))
}
independent <- function(p) c(outer(c(p[2], 1 - p[2]), c(p[1], 1 - p[1])))
rule <- function(cells) list(sensitivity = sum(independent(se)[cells]), specificity = sum(independent(1 - sp)[-cells]))
pair <- list(query = "pretest=20&sensitivity=80&specificity=70&sensitivity_2=65&specificity_2=55",
             all_positive = rule(1), any_positive = rule(1:3), dependence = lapply(1:4, function(cell)
  list(independent = revised(pretest, independent(se)[cell] / independent(1 - sp)[cell]),
       if_agreeing = span(cell, TRUE), at_most = span(cell, FALSE))))

# Thresholds are where expected gains are equal: of waiting (0), of treating, and of testing first.
treat <- function(p) p * 9 - (1 - p) * 2
test <- function(p) p * 0.85 * 9 - (1 - p) * 0.1 * 2 - 0.15
threshold <- root(treat, 0:1)
stakes <- list(query = "pretest=12&sensitivity=85&specificity=90&benefit=9&harm=2&test_harm=0.15", treatment_threshold = threshold,
               worth_testing = c(root(test, 0:1), root(function(p) test(p) - treat(p), 0:1)),
               crossings = lapply(list(positive = 0.85 / 0.1, negative = 0.15 / 0.9), function(ratio)
                 root(function(p) revised(p, ratio) - threshold, 0:1)))
save_expected(one_test = one_test, several_tests = several_tests, pair = pair, stakes = stakes)
