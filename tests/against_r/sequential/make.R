source("../common.R")
set.seed(1)
group <- function(n, mean, sd, rho) round(mvtnorm::rmvnorm(n, mean, outer(sd, sd) * rho^abs(outer(1:5, 1:5, "-"))))
# The groups overlap, and the second reading tells little, so that the guard acts and a weight is held at zero.
x <- rbind(group(55, c(98, 165, 150, 135, 118), c(11, 26, 30, 28, 22), 0.7), group(35, c(124, 168, 195, 200, 185), c(24, 40, 44, 46, 44), 0.8))
colnames(x) <- paste0("min_", 0:4 * 30)
d <- save_data(data.frame(disease = rep(0:1, c(55, 35)), x), "synthetic_glucose.csv")
glucose <- as.matrix(d[-1]); y <- d$disease; READINGS <- 4
bounds <- c(log(0.1 / 0.95), log(0.9 / 0.05))  # Wald's, for 10% missed and 5% false alarms.

fit <- function(x, y) lapply(0:1, function(g) list(mean = colMeans(x[y == g, ]), covariance = cov(x[y == g, ])))
by_stage <- function(x, f) matrix(sapply(1:READINGS, function(k) f(1:k)), nrow(x))
# Golhar and Pollock's model is of the first reading and the successive differences, with no covariance between them.
log_ratios <- function(x, train, y, independent) {
  steps <- function(x) if (independent) cbind(x[, 1], x[, -1, drop = FALSE] - x[, -READINGS, drop = FALSE]) else x
  x <- steps(x)
  densities <- lapply(fit(steps(train), y), function(g) {
    v <- g$covariance; if (independent) v[1, -1] <- v[-1, 1] <- 0
    by_stage(x, function(i) mvtnorm::dmvnorm(x[, i, drop = FALSE], g$mean[i], v[i, i, drop = FALSE], log = TRUE))
  })
  densities[[2]] - densities[[1]]
}

# Halving the correlations is averaging with the variances, which the jack-knife keeps at the whole cohort's.
weights <- function(groups, variances, i) {
  covariance <- ((groups[[1]]$covariance + groups[[2]]$covariance) / 2 + diag(variances)) / 2
  quadprog::solve.QP(covariance[i, i, drop = FALSE], (groups[[2]]$mean - groups[[1]]$mean)[i], diag(length(i)))$solution
}
monotone <- function(x, groups, variances) by_stage(x, function(i) {
  w <- weights(groups, variances, i); score <- c(x[, i, drop = FALSE] %*% w)
  m <- sapply(groups, function(g) sum(w * g$mean[i])); v <- sapply(groups, function(g) c(w %*% g$covariance[i, i] %*% w))
  turn <- diff(m / v) / diff(1 / v); score <- if (v[2] > v[1]) pmax(score, turn) else pmin(score, turn)
  dnorm(score, m[2], sqrt(v[2]), log = TRUE) - dnorm(score, m[1], sqrt(v[1]), log = TRUE)
})

decide <- function(ratios, scores) {
  verdict <- rep("none", nrow(ratios)); stage <- rep(READINGS, nrow(ratios))
  for (k in READINGS:1) {
    at <- if (k == READINGS) c(0, 0) else bounds
    high <- ratios[, k] >= at[2] & scores[, k] > 0; low <- ratios[, k] <= at[1] & scores[, k] < 0
    verdict[high] <- "disease"; verdict[low] <- "no_disease"; stage[high | low] <- k
  }
  list(verdict = verdict, stage = stage)
}
counts <- function(ends) {
  n <- function(verdict, status) sum(ends$verdict == verdict & y == status)
  list(tp = n("disease", 1), fp = n("disease", 0), fn = n("no_disease", 1), tn = n("no_disease", 0),
       outside_diseased = n("none", 1), outside_non_diseased = n("none", 0), stopped_at = tabulate(ends$stage, READINGS))
}
variances_of <- function(groups) diag(groups[[1]]$covariance + groups[[2]]$covariance) / 2
each_left_out <- function(f) t(sapply(seq_along(y), f))
scores_of <- function(x) list(
  apparent = monotone(x, fit(x, y), variances_of(fit(x, y))),
  leave_one_out = each_left_out(function(i) monotone(x[i, , drop = FALSE], fit(x[-i, ], y[-i]), variances_of(fit(x, y)))))

design <- function(x, independent, with_ratios = TRUE) {
  ratios <- list(apparent = log_ratios(x, x, y, independent),
                 leave_one_out = each_left_out(function(i) log_ratios(x[i, , drop = FALSE], x[-i, ], y[-i], independent)))
  guarded <- Map(function(r, s) counts(decide(r, s)), ratios, scores_of(x)); k <- guarded$leave_one_out
  c(if (with_ratios) list(log_ratios = ratios, unguarded = lapply(ratios, function(r) counts(decide(r, r)))),
    list(guarded = guarded, miss_rate_interval = clopper_pearson(k$fn, 35), false_alarm_rate_interval = clopper_pearson(k$fp, 55),
         probability_after_disease = plogis(qlogis(0.1) + log(c((k$tp / 35) / (k$fp / 55), koopman(k$tp, 35, k$fp, 55))))))
}
x <- glucose[, 1:READINGS]; groups <- fit(x, y)
designs <- list(full = design(x, FALSE), independent_baseline = design(x, TRUE), log = design(log(x), FALSE, with_ratios = FALSE))
stopifnot(min(weights(groups, variances_of(groups), 1:READINGS)) < 1e-12, !identical(designs$full$guarded, designs$full$unguarded))

# New patients, from the predictive t distribution (Geisser 1964).
simulated <- Map(function(g, n) {
  new <- mvtnorm::rmvt(2e5, g$covariance * (n + 1) * (n - 1) / (n * (n - READINGS)), n - READINGS, g$mean)
  decide(log_ratios(new, x, y, FALSE), monotone(new, groups, variances_of(groups)))$verdict
}, groups, c(55, 35))

# National Diabetes Data Group (1979).
peak <- apply(glucose[, 2:4], 1, max); fasting <- glucose[, 1]; last <- glucose[, 5]
diabetic <- fasting >= 140 | (last >= 200 & peak >= 200); normal <- fasting < 115 & last < 140 & peak < 200
samples <- ifelse(fasting >= 140, 1, 5)

save_expected(
  bounds = bounds, designs = designs, monotone = scores_of(x),
  simulated = list(false_alarm_rate = simulated_mean(simulated[[1]] == "disease"), miss_rate = simulated_mean(simulated[[2]] == "no_disease"),
                   no_verdict_non_diseased = simulated_mean(simulated[[1]] == "none"), no_verdict_diseased = simulated_mean(simulated[[2]] == "none")),
  normality = unlist(lapply(1:0, function(g) apply(x[y == g, ], 2, function(v) tseries::jarque.bera.test(v)$p.value))),
  nddg = list(samples_diseased = mean(samples[y == 1]), samples_non_diseased = mean(samples[y == 0]),
              disease_not_called_diabetic = mean(!diabetic[y == 1]), healthy_not_called_normal = mean(!normal[y == 0])))
