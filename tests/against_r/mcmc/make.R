source("../common.R")
set.seed(1)
chains <- function(correlation) c(replicate(4, arima.sim(list(ar = correlation), 200)))
chain <- rep(1:4, each = 200)
d <- save_data(signif(data.frame(mixed = chains(0.3), apart = chains(0.6) + 0.8 * (chain == 1),
                                 wider = chains(0.3) * (1 + 2 * (chain == 1))), 5), "synthetic_chains.csv")

# The bulk effective size as Vehtari et al. (2021) define it, lag by lag. posterior::ess_bulk divides autocovariances
# by n, not n - 1, and ends its sum differently: on chains this short that is up to 2%.
effective_size <- function(x) {
  z <- matrix(qnorm((rank(x) - 3 / 8) / (length(x) + 1 / 4)), 100); n <- nrow(z)
  within <- mean(apply(z, 2, var)); total <- (n - 1) / n * within + var(colMeans(z))
  lagged <- rowMeans(apply(z, 2, function(half) var(half) * acf(half, n - 1, plot = FALSE)$acf))
  pairs <- cummin(colSums(matrix(1 - (within - lagged) / total, 2)))
  length(x) / (2 * sum(pairs[pairs > 0]) - 1)
}
save_expected(chains = 4, diagnoses = lapply(d, function(x) list(r_hat = posterior::rhat(matrix(x, 200)), ess = effective_size(x))))
