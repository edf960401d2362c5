Bandit: {hit_points: 18, skills: {Aiming: 10, Melee: 5}, weapons: [Sword]}
Guard: {hit_points: 24, strength: 8, skills: {Aiming: 10}, weapons: [Sword], items: [Shield]}
Wrecker:
  hit_points: 22
  strength: 7
  skills: {Aiming: 16, Melee: 5}
  weapons: [Boathook]
  items: [Buckler]
Marksman:
  hit_points: 16
  dexterity: 10
  skills: {Aiming: 15, Sneaking: 10}
  weapons: [Crossbow, Dagger]
Marsh Eel:
  hit_points: 22
  strength: 8
  dexterity: 10
  skills: {Aiming: 8, Melee: 6}
  walking: 10
  swimming: 35
  environment: water
  weapons:
    - name: Bite
      on_hit:
        name: Venom
        check: resist
        success: {condition: {name: Poisoned, harm: 2, rounds: 2}}
  difficulty: 20
Harpy:
  hit_points: 16
  dexterity: 9
  flying: 40
  environment: air
  weapons: [{name: Talons, damage: 1d4+1, statistic: dexterity}]
  traits: [Quick]
Hedge Witch:
  hit_points: 16
  intelligence: 12
  wisdom: 8
  skills: {Aiming: 10, Medicine: 15}
  weapons: [Forked Spark]
  traits: [Healing Word]
