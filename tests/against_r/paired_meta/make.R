source("../common.R")
d <- read.csv("synthetic_studies.csv")
N <- nrow(d); a <- cbind(d$tp1, d$fp1); b <- cbind(d$fn1, d$tn1); t <- cbind(d$tp2, d$fp2)
stopifnot(a + b == t + cbind(d$fn2, d$tn2))
margins <- list(N = N, a = a, b = b, t = t); fewest <- pmax(t - b, 0); most <- pmin(a, t)

convolution <- function(p) {
  one <- function(a, b, t, p, q) log(sum(dbinom(0:t, a, p) * dbinom(t:0, b, q)))
  list(p = p, diseased = mapply(one, a[, 1], b[, 1], t[, 1], p[1], p[2]),
       healthy = mapply(one, a[, 2], b[, 2], t[, 2], p[3], p[4]))
}

latent <- function(settings, iterations, seed) {
  start <- function() {
    y <- round(fewest + runif(1, 0.3, 0.9) * (most - fewest))
    list(mu = rnorm(4), z = rnorm(1), y = y, rest = t - y, lambda = runif(4, 0.5, 4))
  }
  jags("latent.jags", c(margins, settings), c("mu", "sigma", "rho", "w"), iterations, seed, start)
}
ridge <- function(iterations, seed) {
  grid <- c(-25:-5, seq(-4, 4, 0.2), 5:25); gaps <- sinh(grid)
  middle <- wide <- array(0, c(length(grid), N, 2)); k <- ways <- c(); from <- to <- a
  for (h in 1:2) for (i in 1:N) {
    own <- fewest[i, h]:most[i, h]
    from[i, h] <- length(k) + 1; k <- c(k, own); to[i, h] <- length(k)
    ways <- c(ways, lchoose(a[i, h], own) + lchoose(b[i, h], t[i, h] - own))
    logit_giving <- function(total) {
      low <- -abs(gaps) - 20; high <- -low; total <- min(max(total, 0.1), a[i, h] + b[i, h] - 0.1)
      for (step in 1:70) {
        m <- (low + high) / 2; over <- a[i, h] * plogis(m + gaps) + b[i, h] * plogis(m) > total
        high[over] <- m[over]; low[!over] <- m[!over]
      }
      m
    }
    low <- logit_giving(t[i, h] - 0.4); high <- logit_giving(t[i, h] + 0.4)
    middle[, i, h] <- (low + high) / 2; wide[, i, h] <- sqrt((high - low) * (1 + high - low))
  }
  data <- c(margins, list(grid = grid, dgrid = gaps, ridge = middle, wide = wide, k = k, lc = ways, from = from, to = to,
                          zero = 0 * a, zero_t = rep(0, N), zero_s = rep(0, 4)))
  start <- function() list(mu = rnorm(4), z = rnorm(1), nu = runif(1, 1, 5), v = 0 * a + rnorm(1, 0.5), e = 0 * a,
                           log_sigma = rnorm(4, 0, 0.5))
  jags("ridge.jags", data, c("mu", "sigma", "rho", "nu", "w"), iterations, seed, start)
}

first <- jags("../meta/bivariate.jags", list(tp = d$tp1, tn = d$tn1, diseased = d$tp1 + d$fn1, healthy = d$fp1 + d$tn1,
                                             mean_sd = sqrt(10), sigma_scale = 2), c("mu_sens", "mu_spec"), 20000, 10)
parameters <- function(x) each(x[!startsWith(names(x), "w_")], posterior_quantiles)
posterior <- function(x) {
  p <- lapply(x[paste0("mu_", 1:4)], plogis); se <- plogis(first$mu_sens); sp <- plogis(first$mu_spec)
  rates <- list(sensitivity_1 = se, sensitivity_2 = p[[1]] * se + p[[2]] * (1 - se),
                specificity_1 = sp, specificity_2 = (1 - p[[3]]) * (1 - sp) + (1 - p[[4]]) * sp)
  rates$sensitivity_difference <- rates$sensitivity_2 - se; rates$specificity_difference <- rates$specificity_2 - sp
  list(parameters = parameters(x), rates = each(rates, posterior_quantiles),
       probability_higher_sensitivity = posterior_mean(rates$sensitivity_difference > 0),
       probability_higher_specificity = posterior_mean(rates$specificity_difference > 0),
       probability_low = lapply(1:N, function(i) posterior_mean(x[[paste0("w_", i)]] < 0.7)))
}
priors <- list(mu_sd = 2, lambda_shape = 2, lambda_rate = 0.5, rho_sd = 1.5)
save_expected(
  convolution = lapply(list(c(0.9, 0.3, 0.6, 0.04), c(0.2, 0.85, 0.01, 0.7), c(0.9999, 0.001, 0.5, 0.5)), convolution),
  nu_free = posterior(ridge(30000, 20)),
  other_priors = priors,
  nu_4 = posterior(latent(c(priors, nu = 4), 60000, 30)),
  normal = parameters(latent(c(priors, list(nu = 4, w = rep(1, N))), 60000, 40)))
