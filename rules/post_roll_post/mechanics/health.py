from rules.core import Play, Role
from rules.post_roll_post.state import Fight, Fighter


def lose_hit_points(play: Play[Fight], who: Fighter, amount: int) -> None:
    """PR-19. A negative amount restores them, up to the sheet's."""
    status, most = who.status, who.sheet.hit_points
    status.hit_points = min(max(status.hit_points - amount, 0), most)
    if status.hit_points:
        left = f"{who} has {status.hit_points} of {most} hit points left."
        play.say(left, who, secret=play.fight.veils(who), role=Role.SEQUEL)
