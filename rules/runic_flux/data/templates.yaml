Thug:
  strength: 4
  agility: 4
  perception: 3
  skills: [{name: Regular Melee, level: 2}, Evade]
  weapons: [Mace]
  expendable: yes
Gunhand:
  strength: 3
  agility: 6
  perception: 6
  skills: [{name: Aim, level: 2}, Evade]
  weapons: [Handgun]
  expendable: yes
Clockwork Soldier:
  strength: 6
  agility: 5
  perception: 4
  skills: [{name: Heavy Melee, level: 2}]
  weapons: [Naginata]
  armour: [{name: Brass Casing, flat: 1}]
  expendable: yes
Hedge Mage:
  strength: 3
  knowledge: 6
  vitality: 8
  skills: [Evade]
  weapons: [Quarterstaff]
  spells: [{name: Frost, level: 3}]
  armour: [Warding Charm]
Warlord:
  strength: 7
  agility: 5
  perception: 5
  skills: [{name: Heavy Melee, level: 3}, {name: Evade, level: 2}]
  weapons: [Battleaxe]
  armour: [Plate]
