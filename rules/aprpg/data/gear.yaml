# Sword, Pistol and Unarmed are as rule AP-2 gives them. The rest are Riposte's own.
attacks:
  - {name: Sword, harm: 2, range: hand, skill: Strong}
  - {name: Pistol, harm: 1, range: close, skill: Swift}
  - {name: Unarmed, harm: 1, range: hand, skill: Strong}
  - {name: Knife, harm: 1, range: hand, skill: Swift, tags: [concealed]}
  - {name: Club, harm: 2, range: hand, skill: Strong, tags: [blunt]}
  - {name: Maul, harm: 3, range: hand, skill: Strong, tags: [heavy]}
  - {name: Bow, harm: 1, range: far, skill: Swift, tags: [quiet]}
  - {name: Rifle, harm: 2, range: far, skill: Swift, tags: [loud]}
  - {name: Shotgun, harm: 2, range: close, skill: Strong, tags: [loud]}
  - {name: Firebomb, harm: 1, range: close, skill: Swift, targets: 3, tags: [area, fire]}
