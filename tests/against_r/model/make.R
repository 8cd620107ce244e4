source("../common.R")
set.seed(1); n <- 240
d <- data.frame(age = round(rnorm(n, 60, 12)), marker = round(rlnorm(n, 3, 0.8), 1), smoker = rbinom(n, 1, 0.35),
                site = sample(c("north", "south", "west"), n, TRUE), noise = round(rnorm(n), 2), coin = rbinom(n, 1, 0.5),
                ward = sample(c("a", "b", "c", "d"), n, TRUE), part = rep_len(c("train", "train", "test"), n))
d$disease <- with(d, rbinom(n, 1, plogis(-6 + 0.04 * age + 0.8 * log(marker) + 0.7 * smoker + 0.9 * (site == "west"))))
d$age[c(7, 100)] <- NA
d <- na.omit(save_data(d, "synthetic_patients.csv"))

# The restart makes the standard errors use the weights at the solution.
logistic <- function(f, d) glm(f, binomial, d, start = coef(glm(f, binomial, d, control = list(epsilon = 1e-13, maxit = 100))))
term_names <- function(m) sub("(Intercept)", "intercept", sub("^(site|ward)", "\\1=", names(coef(m))), fixed = TRUE)
terms_of <- function(m) {
  s <- coef(summary(m))
  setNames(lapply(seq_len(nrow(s)), function(i) list(value = s[i, 1], standard_error = s[i, 2], p = s[i, 4],
                                                     odds_ratio_interval = exp(confint.default(m)[i, ]))), term_names(m))
}
area <- function(y, score) (mean(rank(score)[y == 1]) - (sum(y) + 1) / 2) / sum(1 - y)
performance <- function(y, logit, df) {
  p <- plogis(logit); decile <- cut(p, quantile(p, 0:10 / 10), include.lowest = TRUE)
  size <- c(table(decile)); observed <- c(tapply(y, decile, sum)); expected <- c(tapply(p, decile, sum))
  statistic <- sum((observed - expected)^2 / (expected * (1 - expected / size)))
  line <- coef(logistic(y ~ logit, data.frame(y, logit)))
  list(c_statistic = c(pROC::auc(y, p, levels = 0:1, direction = "<")),
       scores = list(brier = mean((y - p)^2), calibration_slope = line[2], calibration_intercept = line[1],
                     calibration_in_the_large = coef(logistic(y ~ offset(logit), data.frame(y, logit)))),
       hosmer_lemeshow = list(n = size, observed = observed, expected = expected, statistic = statistic, df = df,
                              p_value = pchisq(statistic, df, lower.tail = FALSE)))
}
f <- disease ~ age + log(marker) + smoker + site + noise + coin + ward
whole <- logistic(f, d); train <- logistic(f, d[d$part == "train", ]); test <- d[d$part == "test", ]
patient <- predict(whole, data.frame(age = 70, marker = 35, smoker = 1, site = "west", noise = 0.5, coin = 0, ward = "b"), se.fit = TRUE)

# The cheapest threshold of the training rows, when a miss costs 3 false alarms, tried on the others.
cuts <- sort(fitted(train), decreasing = TRUE)
cut <- cuts[which.min(sapply(cuts, function(k) 3 * sum(fitted(train) < k & train$y == 1) + sum(fitted(train) >= k & train$y == 0)))]
right <- (predict(train, test, type = "response") >= cut) == test$disease
rate <- function(right) list(value = mean(right), interval = wilson(sum(right), length(right)))

selected <- logistic(formula(step(glm(f, binomial, d), trace = 0)), d)

# Harrell's optimism for Brier's score and the calibration line; for c, the rows left out of each sample.
y <- d$disease
refit <- function(m, i) {
  x <- model.matrix(m); logit <- c(x %*% glm.fit(x[i, ], y[i], family = binomial(), control = list(epsilon = 1e-12))$coefficients)
  squares <- (y - plogis(logit))^2
  c(mean((y - fitted(m))^2) + mean(squares) - mean(squares[i]),
    glm.fit(cbind(1, logit), y, family = binomial(), control = list(epsilon = 1e-12))$coefficients, area(y[-i], logit[-i]))
}
# The .632+ rule (Efron and Tibshirani 1997).
plus <- function(unseen, m) {
  apparent <- area(y, fitted(m))
  apparent - 0.632 / (1 - 0.368 * (apparent - unseen) / (apparent - 0.5)) * (apparent - unseen)
}
refits <- replicate(3000, refit(whole, sample(nrow(d), replace = TRUE)))
unseen <- simulated_mean(refits[4, ]); slope <- numDeriv::grad(function(v) plus(v, whole), unseen$value)
bootstrap <- list(brier = simulated_mean(refits[1, ]), calibration_intercept = simulated_mean(refits[2, ]),
                  calibration_slope = simulated_mean(refits[3, ]),
                  c_statistic = list(value = plus(unseen$value, whole), error = slope * unseen$error, spread = slope * unseen$spread))
# The same on a few samples that are kept, with a digit for how often each row was drawn, so that no chance is left.
samples <- replicate(8, sample(nrow(d), replace = TRUE), simplify = FALSE)
small <- logistic(disease ~ age + marker + smoker + noise + coin, d); means <- rowMeans(sapply(samples, refit, m = small))
given_samples <- list(samples = lapply(samples, function(i) paste(tabulate(i, nrow(d)), collapse = "")),
                      predictors = all.vars(formula(small))[-1], c_statistic = plus(means[4], small),
                      scores = list(brier = means[1], calibration_intercept = means[2], calibration_slope = means[3]))

# Firth's fit is brglm2's. Its profile is the penalised likelihood, maximised over the other terms by nlminb.
firth <- function(file, f) {
  m <- glm(f, binomial, read.csv(file), method = brglm2::brglmFit, type = "AS_mean", epsilon = 1e-12, maxit = 1000)
  stopifnot(m$converged); x <- model.matrix(m); best <- coef(m); errors <- sqrt(diag(vcov(m)))
  height <- function(b) {
    logit <- c(x %*% b)
    sum(plogis(logit * (2 * m$y - 1), log.p = TRUE)) + c(determinant(crossprod(x * sqrt(dlogis(logit))))$modulus) / 2
  }
  fall <- function(j, value) {
    start <- best + vcov(m)[, j] / errors[j]^2 * (value - best[j])
    2 * (height(best) + nlminb(start[-j], function(b) -height(append(b, value, j - 1)), scale = 1 / errors[-j])$objective)
  }
  limit <- function(j, side) {
    excess <- function(away) fall(j, best[j] + side * away * errors[j]) - qchisq(0.95, 1)
    far <- 1; while (excess(far) < 0) far <- far + 1
    best[j] + side * root(excess, far - 1:0) * errors[j]
  }
  list(predictors = I(all.vars(f)[-1]), terms = setNames(lapply(seq_along(best), function(j)
    list(value = best[j], standard_error = errors[j], interval = c(limit(j, -1), limit(j, 1)),
         p = pchisq(fall(j, 0), 1, lower.tail = FALSE))), term_names(m)))
}
set.seed(2); few <- data.frame(sign = rep(1:0, c(9, 51)), age = round(rnorm(60, 60, 12)), score = round(rnorm(60), 1))
few$disease <- pmax(few$sign, rbinom(60, 1, plogis(-1 + few$score)))
invisible(save_data(few, "synthetic_quasi_separated.csv"))

imputed <- save_data(data.frame(estimate = round(rnorm(8, 0.6, 0.12), 4), variance = round(runif(8, 0.03, 0.05), 4)), "synthetic_imputations.csv")
pooled <- function(rows) with(mice::pool.scalar(imputed$estimate, imputed$variance, n = rows, k = 3), {
  # For endless rows mice 3.15 stands in a large number; this is Rubin's own formula.
  if (is.infinite(rows)) df <- (m - 1) * (1 + 1 / r)^2
  list(complete_degrees = rows - 3, variance = t, degrees = df, interval = qbar + qt(c(0.025, 0.975), df) * sqrt(t))
})

save_expected(
  whole = c(list(terms = terms_of(whole), log_likelihood = c(logLik(whole))), performance(y, predict(whole), 8)),
  patient = plogis(patient$fit + c(0, -1, 1) * critical(0.95) * patient$se.fit),
  held_out = c(list(terms = terms_of(train), threshold = cut, sensitivity = rate(right[test$disease == 1]),
                    specificity = rate(right[test$disease == 0])), performance(test$disease, predict(train, test), 10)),
  backward = list(dropped = I(setdiff(all.vars(f), all.vars(formula(selected)))), terms = terms_of(selected)),
  bootstrap = bootstrap, given_samples = given_samples,
  firth = list(separated = firth("synthetic_separated.csv", disease ~ marker),
               quasi_separated = firth("synthetic_quasi_separated.csv", disease ~ sign + age + score)),
  pooling = lapply(c(25, 400, Inf), pooled))
