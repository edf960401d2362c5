"""Characters and prep, kept between fights."""
