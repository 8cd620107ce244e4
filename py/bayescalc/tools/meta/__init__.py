"""Meta-analysis of one test's accuracy, by the bivariate binomial model."""
