weapons:
  - {name: Firemaul, bonus: 3, damage type: fire and physical}
  - {name: Hellsword, bonus: 3, damage type: fire and physical, damage per six: 6}
  - {name: Excruciator Whip, drain per six: 1}
  - {name: Plain blade}
  - {name: Crossbow, hands: 2, reach: long}
  - {name: Shield, shield: yes}
armour:
  - {name: Stalkleather, rating: 1}
  - {name: Steelplate, rating: 2}
  - {name: Stonecarve, rating: 3, fire resistant: yes}
