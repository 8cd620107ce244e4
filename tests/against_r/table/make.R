source("../common.R")

# Newcombe (1998), method 10, for x1/n1 - x0/n0.
newcombe <- function(x1, n1, x0, n0, level) {
  a <- wilson(x1, n1, level); b <- wilson(x0, n0, level); p <- x1 / n1; q <- x0 / n0
  p - q + c(-sqrt((p - a[1])^2 + (b[2] - q)^2), sqrt((a[2] - p)^2 + (q - b[1])^2))
}
stopifnot(round(newcombe(56, 70, 48, 80, 0.95), 4) == c(0.0524, 0.3339))  # The paper's table II.

# The odds ratios of the tables, with these margins, from which the observed one is at the limit of Pearson's test.
cornfield <- function(tp, fp, fn, tn, level) {
  observed <- c(tp, fp, fn, tn)
  limit <- function(side, room) {
    fitted <- function(log_shift) observed + side * exp(log_shift) * c(1, -1, -1, 1)
    e <- fitted(root(function(s) sum((observed - fitted(s))^2 / fitted(s)) - qchisq(level, 1), log(room) - c(30, 1e-9)))
    e[1] * e[4] / (e[2] * e[3])
  }
  c(if (tp * tn == 0) 0 else limit(-1, min(tp, tn)), if (fp * fn == 0) Inf else limit(1, min(fp, fn)))
}

measures <- function(tp, fp, fn, tn, level) {
  n1 <- tp + fn; n0 <- fp + tn; both <- n1 > 0 && n0 > 0
  share <- function(x, n) list(value = x / n, wilson = wilson(x, n, level), exact = clopper_pearson(x, n, level))
  on_log <- function(value, variance)
    if (is.finite(variance) && variance > 0) value * exp(c(-1, 1) * critical(level) * sqrt(variance)) else NA
  ratio <- function(x1, x0) {
    value <- (x1 / n1) / (x0 / n0)
    list(value = value, koopman = if (both) koopman(x1, n1, x0, n0, level) else NA,
         log = on_log(value, (n1 - x1) / (x1 * n1) + (n0 - x0) / (x0 * n0)))
  }
  r <- list(sensitivity = share(tp, n1), specificity = share(tn, n0), ppv = share(tp, tp + fp), npv = share(tn, tn + fn),
            efficiency = share(tp + tn, n1 + n0), prevalence = share(n1, n1 + n0),
            lr_positive = ratio(tp, fp), lr_negative = ratio(fn, tn))
  dor <- tp * tn / (fp * fn)
  r$diagnostic_odds_ratio <- list(value = dor, cornfield = if (is.na(dor)) NA else cornfield(tp, fp, fn, tn, level),
                                  log = on_log(dor, 1 / tp + 1 / fp + 1 / fn + 1 / tn))
  summed <- function(kind) if (both) r$sensitivity[[kind]] + r$specificity[[kind]] - 1 else NA
  j <- (tp * tn - fp * fn) / (n1 * n0)
  r$youden <- list(value = j, newcombe = if (both) newcombe(tp, n1, fp, n0, level) else NA,
                   wilson = summed("wilson"), exact = summed("exact"))
  r$nnd <- c(list(value = if (both && j >= 0) 1 / j else NA),
             lapply(r$youden[-1], function(j) if (anyNA(j) || j[2] <= 0) NA else 1 / pmax(rev(j), 0)))
  r$pre_test_odds <- lapply(r$prevalence, odds)
  after <- function(a, b, lr) c(lapply(share(a, a + b), odds), list(indirect = if (anyNA(lr$log)) NA else r$pre_test_odds$wilson * lr$log))
  c(r, list(post_test_odds_positive = after(tp, fp, r$lr_positive), post_test_odds_negative = after(fn, tn, r$lr_negative)))
}

d <- read.csv("synthetic_tables.csv", colClasses = c("character", rep("numeric", 4)))
save_expected(tables = setNames(by_row(d, function(k) list(counts = as.list(k[-1]), levels = lapply(LEVELS, function(level)
  list(level = level, measures = measures(k$tp, k$fp, k$fn, k$tn, level))))), d$id))
