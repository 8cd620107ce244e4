source("../common.R")
set.seed(1)
disease <- sample(rep(1:0, c(45, 75))); shared <- rnorm(120)
d <- save_data(data.frame(disease, skewed = round(exp(3 + 1.5 * disease + 0.7 * shared + rnorm(120, 0, 0.7)), 1),
                          grade = findInterval(1.1 * disease + 0.6 * shared + rnorm(120, 0, 0.8), c(-0.5, 0.3, 1, 1.8)),
                          falling = round(50 - 6 * disease - 4 * shared + rnorm(120, 0, 8)),
                          noise = round(rnorm(120), 2)), "synthetic_markers.csv")
y <- d$disease; SIGN <- c(skewed = 1, grade = 1, falling = -1, noise = 1)
curve_of <- function(name) pROC::roc(y, d[[name]], levels = 0:1, direction = if (SIGN[name] > 0) "<" else ">")

marker <- function(name) {
  r <- curve_of(name); score <- SIGN[[name]] * d[[name]]
  # From nobody positive to everybody, by counting. pROC has the same vertices, at midpoints.
  cuts <- c(Inf, sort(unique(score), decreasing = TRUE)); o <- order(-SIGN[name] * r$thresholds)
  tp <- sapply(cuts, function(k) sum(score[y == 1] >= k)); fp <- sapply(cuts, function(k) sum(score[y == 0] >= k))
  se <- tp / sum(y); sp <- 1 - fp / sum(1 - y)
  stopifnot(all.equal(se, r$sensitivities[o]), all.equal(sp, r$specificities[o]))
  best <- function(cost, p) {
    loss <- cost * p * (1 - se) + (1 - p) * (1 - sp); at <- which(loss < min(loss) + 1e-12)
    stopifnot(pROC::coords(r, "best", best.weights = c(cost, p))$threshold %in% r$thresholds[o][at])
    list(cost_ratio = cost, prevalence = p, expected_cost = min(loss), cutoffs = I(sort(SIGN[[name]] * cuts[at])))
  }
  partial <- function(focus, from) {
    area <- function(correct) c(suppressWarnings(pROC::auc(r, partial.auc = c(1, from), partial.auc.focus = focus, partial.auc.correct = correct)))
    list(focus = focus, from = from, area = area(FALSE), standardised = area(TRUE))
  }
  list(direction = if (SIGN[name] > 0) "high" else "low", thresholds = cuts, tp = tp, fp = fp, auc = c(r$auc),
       standard_error = sqrt(pROC::var(r)),
       delong = lapply(LEVELS, function(level) list(level = level, interval = c(pROC::ci.auc(r, conf.level = level))[-2])),
       partial = unname(Map(partial, rep(c("specificity", "sensitivity"), each = 2), c(0.75, 0.9))),
       youden = best(1, 0.5)$cutoffs, cheapest = Map(best, c(1, 5, 20, 1, 2), c(0.1, 0.2, 0.5, mean(y), mean(y))))
}

limits <- c(0, 15, 40, 100, Inf); bands <- table(cut(d$skewed, limits, right = FALSE), y)
positive <- d$skewed >= 40

# Newcombe's method 5 (Stat Med 2006;25:559-73).
score_interval <- function(area, m, n, level) {
  variance <- function(a) a * (1 - a) * (1 + ((m + n) / 2 - 1) * ((1 - a) / (2 - a) + a / (1 + a))) / (m * n)
  excess <- function(a) abs(area - a) - critical(level) * sqrt(variance(a))
  list(area = area, m = m, n = n, level = level,
       interval = c(root(excess, c(0, area - 1e-9)), if (area == 1) 1 else root(excess, c(area, 1))))
}

# The optimism of Youden's cut-off: it is chosen again in each stratified sample, and then tried on the original.
ill <- d$skewed[y == 1]; well <- d$skewed[y == 0]
optimism <- replicate(10000, {
  a <- sample(ill, replace = TRUE); b <- sample(well, replace = TRUE); cuts <- unique(a)
  j <- colMeans(outer(a, cuts, ">=")) + colMeans(outer(b, cuts, "<")); tied <- cuts[j > max(j) - 1e-12]
  k <- tied[sample.int(length(tied), 1)]
  c(mean(a >= k) - mean(ill >= k), mean(b < k) - mean(well < k))
})

pairs <- lapply(combn(names(SIGN), 2, simplify = FALSE), function(m) {
  test <- pROC::roc.test(curve_of(m[1]), curve_of(m[2]), method = "delong", paired = TRUE) |> suppressWarnings()
  difference <- -diff(test$estimate)
  list(first = m[1], second = m[2], difference = difference, standard_error = difference / test$statistic,
       interval = c(test$conf.int), p = test$p.value)
})
markers <- each(names(SIGN), marker)
stopifnot(any(sapply(markers, function(m) lengths(lapply(m$cheapest, `[[`, "cutoffs"))) > 1))  # Some optima are tied.
save_expected(
  markers = markers, pairs = pairs, holm = p.adjust(sapply(pairs, `[[`, "p"), "holm"),
  bands = lapply(1:4, function(i) list(value = (bands[i, 2] / 45) / (bands[i, 1] / 75), interval = koopman(bands[i, 2], 45, bands[i, 1], 75))),
  net_benefit = mean(positive & y == 1) - mean(positive & y == 0) * odds(0.3),
  score_intervals = Map(score_interval, c(1, 0.8, 0.35), c(6, 45, 12), c(9, 75, 200), LEVELS),
  optimism = list(sensitivity = simulated_mean(optimism[1, ]), specificity = simulated_mean(optimism[2, ])))
