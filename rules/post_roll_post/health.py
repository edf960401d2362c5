from rules.core import Play
from rules.post_roll_post.sheet import Fight, Fighter


def change_hit_points(play: Play[Fight], who: Fighter, change: int) -> None:
    """PR-19: losing the last hit point takes them out of the fight."""
    status, most = who.status, who.sheet.hit_points
    status.hit_points = min(max(status.hit_points + change, 0), most)
    if not status.hit_points:
        play.take_out(who)
    elif change:
        left = f"{who} has {status.hit_points} of {most} hit points."
        play.say(left, who, secret=play.fight.veils(who))
