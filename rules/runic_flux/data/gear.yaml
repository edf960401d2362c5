weapons:
  - {name: Standard Sword, skill: Regular Melee, dice: 3}
  - {name: Small Axe, skill: Regular Melee, dice: 3}
  - {name: Mace, skill: Regular Melee, dice: 3}
  - {name: Quarterstaff, skill: Regular Melee, other skill: Martial Arts, dice: 2, trip dice: 1, block dice: 1}
  - {name: Claymore, skill: Heavy Melee, dice: 4, min strength: 6}
  - {name: Battleaxe, skill: Heavy Melee, dice: 4, min strength: 6}
  - {name: Naginata, skill: Heavy Melee, other skill: Martial Arts, dice: 3, min strength: 4}
  - {name: Air Rifle, kind: projectile, skill: Aim, dice: 2}
  - {name: Handgun, kind: projectile, skill: Aim, dice: 4, jams: yes}
  - {name: Leather Whip, skill: Throw, dice: 1, trip dice: 1, snare dice: 1}
  - {name: Throwing Blades, kind: projectile, skill: Throw, dice: 1, hit dice: 1}
  - {name: Nunchaku, skill: Martial Arts, dice: 2}

# These are Riposte's own examples, not the game's armour table.
armour:
  - {name: Padded Coat, flat: 2}
  - {name: Plate, dice: 1, flat: 1}
  - {name: Warding Charm, dice: 1, flat: 0, against: {spell: yes}}

skills:
  - {name: Regular Melee}
  - {name: Heavy Melee}
  - {name: Martial Arts}
  - {name: Evade}
  - {name: Aim}
  - {name: Throw}
