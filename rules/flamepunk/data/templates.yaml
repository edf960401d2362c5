Thug: {focus: 4, pyros: 3, spends pyros: no, weapons: [Plain blade]}
Pit fighter: {focus: 5, pyros: 3, spends pyros: no, close combat: proficient, brawler: expert}
Marksman:
  focus: 5
  pyros: 3
  spends pyros: no
  ballistics: expert
  weapons: [Crossbow, Plain blade]
Guard:
  focus: 5
  pyros: 3
  wounds: 12
  spends pyros: no
  close combat: proficient
  weapons: [Plain blade, Shield]
  armour: [Steelplate]
Overseer:
  focus: 6
  pyros: 4
  wounds: 12
  close combat: proficient
  burners fortune: proficient
  weapons: [Excruciator Whip]
Enforcer:
  focus: 5
  pyros: 3
  spends pyros: no
  close combat: proficient
  weapons: [Firemaul]
Furnace knight:
  focus: 6
  pyros: 6
  close combat: expert
  burners fortune: expert
  weapons: [Hellsword]
  armour: [Stonecarve]
