from rules.post_roll_post.game import PostRollPost

__all__ = ["PostRollPost"]
