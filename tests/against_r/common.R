# What the make.R scripts share.

# A named list is an object and a matrix is its rows. NA is null, infinity is "inf", and I() keeps one value an array.
json <- function(x, indent = "") {
  if (is.matrix(x)) x <- lapply(seq_len(nrow(x)), function(i) x[i, ])
  if (!is.list(x) && length(x) == 1 && !inherits(x, "AsIs")) {
    if (is.na(x)) return("null")
    if (is.logical(x)) return(tolower(x))
    if (is.character(x) || is.infinite(x)) return(sprintf('"%s"', sub("Inf", "inf", x)))
    return(sprintf("%.11g", x + 0))
  }
  parts <- vapply(as.list(unclass(x)), json, "", paste0(indent, " "))
  is_object <- is.list(x) && !is.null(names(x))
  if (is_object) parts <- sprintf('"%s": %s', names(x), parts)
  gap <- if (is.list(x) && sum(nchar(parts)) > 200) paste0("\n", indent, " ") else ""
  paste0(if (is_object) "{" else "[", gap, paste(parts, collapse = if (gap == "") ", " else paste0(",", gap)),
         if (is_object) "}" else "]")
}
save_expected <- function(...) writeLines(json(list(...)), "expected.json")

# Values are computed from the file as written, so it is read back.
save_data <- function(data, file) {
  write.csv(data, file, row.names = FALSE, quote = FALSE, na = "")
  read.csv(file)
}
each <- function(x, f, ...) sapply(x, f, ..., simplify = FALSE)
by_row <- function(data, f) lapply(seq_len(nrow(data)), function(i) f(data[i, ]))
LEVELS <- c(0.9, 0.95, 0.99)
critical <- function(level) qnorm((1 + level) / 2)
odds <- function(p) p / (1 - p)
root <- function(f, range) uniroot(f, range, tol = 1e-13)$root

wilson <- function(x, n, level = 0.95) {
  if (n == 0) return(NA)
  limits <- suppressWarnings(prop.test(x, n, conf.level = level, correct = FALSE))$conf.int
  c(if (x == 0) 0 else limits[1], if (x == n) 1 else limits[2])
}
clopper_pearson <- function(x, n, level = 0.95)
  if (n == 0) NA else qbeta(c(1 - level, 1 + level) / 2, c(x, x + 1), c(n - x + 1, n - x))

# Koopman (1984): the ratios (x1/n1) / (x0/n0) that the score test does not reject, by bisection on the log.
koopman <- function(x1, n1, x0, n0, level = 0.95) {
  limit <- function(side) {
    range <- c(-50, 50)
    for (i in 1:60) {
      r <- exp(mean(range)); a <- r * (n1 + x0); b <- n0 + x1
      p0 <- 2 * (x1 + x0) / (a + b + sqrt((a - b)^2 + 4 * r * (n1 - x1) * (n0 - x0))); p1 <- r * p0
      error <- sqrt(max(0, p1 * (1 - p1)) / n1 + r^2 * max(0, p0 * (1 - p0)) / n0)
      gap <- x1 / n1 - r * x0 / n0 - side * critical(level) * error
      # The statistic is 0/0 at a ratio of 1 when both proportions are 1.
      range[if (gap > 0 || (gap == 0 && side < 0)) 1 else 2] <- mean(range)
    }
    r
  }
  c(if (x1 == 0) 0 else limit(1), if (x0 == 0) Inf else limit(-1))
}
stopifnot(round(koopman(36, 40, 16, 80), 2) == c(2.94, 7.15))  # The paper's worked example.

# A mean over independent simulations, and the SD of one.
simulated_mean <- function(x) list(value = mean(x), error = sd(x) / sqrt(length(x)), spread = sd(x))

# Four chains. Gives a matrix, iterations by chains, for each of `watch`: mu[1] is mu_1.
jags <- function(file, data, watch, iterations, seed, start = list, kept = 10000) {
  set.seed(seed)
  inits <- lapply(1:4, function(chain) c(start(), .RNG.name = "base::Mersenne-Twister", .RNG.seed = seed + chain))
  model <- rjags::jags.model(file, data, inits, n.chains = 4, n.adapt = 1000, quiet = TRUE)
  update(model, 1000, progress.bar = "none")
  chains <- rjags::coda.samples(model, watch, iterations, thin = max(1, iterations %/% kept), progress.bar = "none")
  draws <- each(coda::varnames(chains), function(name) sapply(chains, function(chain) as.numeric(chain[, name])))
  setNames(draws, sub("\\[(\\d+)\\]", "_\\1", names(draws)))
}

# The median and the 95% limits. `error` is the Monte Carlo error here; `spread` over the root of n is that of n
# independent draws.
posterior_quantiles <- function(x) {
  stopifnot(posterior::rhat(x) < 1.01, posterior::ess_bulk(x) > 1000)
  lapply(c(0.5, 0.025, 0.975), function(p) {
    slope <- diff(quantile(x, p + c(-0.01, 0.01))) / 0.02
    list(value = quantile(x, p), error = posterior::mcse_quantile(x, p), spread = slope * sqrt(p * (1 - p)))
  })
}
posterior_mean <- function(x) list(value = mean(x), error = posterior::mcse_mean(x + 0), spread = sd(x))
