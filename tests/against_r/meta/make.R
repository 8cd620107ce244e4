source("../common.R")
studies <- each(c("typical", "zero_cells", "boundary"), function(name) read.csv(sprintf("synthetic_%s.csv", name)))

# p is the two means, then the Cholesky factor of their covariance, so that a correlation of 1 can be reached.
described <- function(p, covariance, log_likelihood) {
  sigma_spec <- sqrt(p[4]^2 + p[5]^2)
  list(mu_sens = p[1], mu_spec = p[2], sigma_sens = abs(p[3]), sigma_spec = sigma_spec,
       rho = sign(p[3]) * p[4] / sigma_spec, se_mu_sens = sqrt(covariance[1, 1]), se_mu_spec = sqrt(covariance[2, 2]),
       cov_mu = covariance[1, 2], log_likelihood = log_likelihood)
}
# A plain sum over a grid of both study effects, with no search for modes.
log_likelihood <- function(p, d, step = 0.125) {
  z <- seq(-6.5, 6.5, step); weight <- dnorm(z) * step
  x <- plogis(p[1] + p[3] * z); y <- p[2] + outer(p[4] * z, p[5] * z, "+")
  right <- plogis(y, log.p = TRUE); wrong <- right - y
  sum(log(mapply(function(tp, fp, fn, tn) (weight * dbinom(tp, tp + fn, x)) %*%
                   exp(lchoose(tn + fp, tn) + tn * right + fp * wrong) %*% weight, d$tp, d$fp, d$fn, d$tn)))
}
# Harbord et al. (Biostatistics 2007;8:239-51).
hsroc <- function(m) with(m, {
  ratio <- sqrt(sigma_spec / sigma_sens)
  list(accuracy = ratio * mu_sens + mu_spec / ratio, threshold = (ratio * mu_sens - mu_spec / ratio) / 2,
       shape = log(sigma_spec / sigma_sens), accuracy_variance = 2 * sigma_sens * sigma_spec * (1 + rho),
       threshold_variance = sigma_sens * sigma_spec * (1 - rho) / 2)
})
maximum <- function(d) {
  long <- data.frame(study = d$study, se = rep(1:0, each = nrow(d)), right = c(d$tp, d$tn), wrong = c(d$fn, d$fp))
  long$sp <- 1 - long$se
  g <- suppressMessages(lme4::glmer(cbind(right, wrong) ~ 0 + se + sp + (0 + se + sp | study), long, binomial,
                                    control = lme4::glmerControl(optimizer = "bobyqa", tolPwrss = 1e-12)))
  start <- unname(c(lme4::fixef(g), lme4::getME(g, "theta"))); loss <- function(p) -log_likelihood(p, d)
  o <- optim(start + c(0, 0, 0, 0, 0.05), loss, method = "BFGS", control = list(reltol = 1e-14, ndeps = rep(1e-5, 5)))
  stopifnot(o$convergence == 0, abs(o$value + log_likelihood(o$par, d, 0.05)) < 1e-6)
  exact <- described(o$par, solve(optimHess(o$par, loss)), -o$value)
  list(laplace = described(start, as.matrix(vcov(g)), c(logLik(g))), quadrature = exact, hsroc = hsroc(exact),
       boundary = lme4::isSingular(g))
}

PARAMETERS <- c("mu_sens", "mu_spec", "sigma_sens", "sigma_spec", "rho")
draw <- function(d, seed, mean_sd = sqrt(10), sigma_scale = 2)
  jags("bivariate.jags", list(tp = d$tp, tn = d$tn, diseased = d$tp + d$fn, healthy = d$fp + d$tn, mean_sd = mean_sd,
                              sigma_scale = sigma_scale), c(PARAMETERS, "new_x", "new_y"), 20000, seed)
rates <- function(x) list(sensitivity = plogis(x$mu_sens), specificity = plogis(x$mu_spec))
accuracy <- function(x, y) each(list(sensitivity = plogis(x), specificity = plogis(y), lr_positive = plogis(x) / plogis(-y),
                                     lr_negative = plogis(-x) / plogis(y), diagnostic_odds_ratio = exp(x + y)), posterior_quantiles)
posterior <- function(x) list(parameters = each(x[PARAMETERS], posterior_quantiles),
                              summary = accuracy(x$mu_sens, x$mu_spec), prediction = accuracy(x$new_x, x$new_y))
d <- studies$typical
clinic <- rates(draw(d[d$subgroup == "clinic", ], 40)); ward <- rates(draw(d[d$subgroup == "ward", ], 50))
save_expected(
  maximum = each(studies, maximum),
  typical = posterior(draw(d, 10)),
  zero_cells = posterior(draw(studies$zero_cells, 20, mean_sd = 1.5, sigma_scale = 1)),
  without_g = each(rates(draw(d[d$study != "G", ], 30)), posterior_quantiles),
  ward = each(c(ward, setNames(Map(`-`, ward, clinic), paste0(names(ward), "_difference"))), posterior_quantiles))
