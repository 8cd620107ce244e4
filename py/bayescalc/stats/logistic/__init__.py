"""Logistic models: fitting, validation and imputation."""
