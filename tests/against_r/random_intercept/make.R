source("../common.R")
set.seed(1); sizes <- c(70, 60, 50, 40, 30, 25, 15, 6, 4)
d <- data.frame(group = rep(seq_along(sizes), sizes), age = round(rnorm(sum(sizes), 60, 12)))
d$disease <- rbinom(nrow(d), 1, plogis(-0.6 + 0.06 * (d$age - 60) + rnorm(length(sizes), 0, 0.9)[d$group]))
d <- save_data(d, "synthetic_groups.csv")

scale <- sqrt(mean((d$age - mean(d$age))^2)); standard <- function(age) (age - mean(d$age)) / scale
x <- jags("model.jags", list(y = d$disease, x = standard(d$age), group = d$group, groups = length(sizes) + 1), c("level", "slope"), 8000, 10)
moments <- function(draws) {
  stopifnot(posterior::rhat(draws) < 1.01, posterior::ess_bulk(draws) > 4000)
  list(mean = mean(draws), sd = sd(draws))
}
save_expected(slope = moments(x$slope / scale), age = 65,
              log_odds = lapply(1:(length(sizes) + 1), function(g) moments(x[[paste0("level_", g)]] + x$slope * standard(65))))
