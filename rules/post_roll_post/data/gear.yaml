# The chapter lists no gear, so all of these numbers are house defaults.
weapons:
  - {name: Dagger, damage: 1d4+1}
  - {name: Club, damage: 1d6}
  - {name: Sword, damage: 1d8}
  - {name: Cutlass, damage: 1d8+2}
  - {name: Rapier, damage: 1d8, statistic: dexterity}
  - {name: Greataxe, damage: 2d6}
  - {name: Boathook, damage: 1d8+1, range: 10}
  - {name: Bite, damage: 1d8+1, skill: Melee}
  - {name: Bow, kind: bow, damage: 1d6+1, range: 80, shots: 1, reload_actions: 0}
  - {name: Crossbow, kind: crossbow, damage: 2d6+2, range: 60, shots: 1, spare: 12}
  - {name: Harpoon, kind: thrown, damage: 1d10+1, range: 30, shots: 2, spare: 0}
  - {name: Pistol, kind: gun, damage: 1d10+1, range: 50, shots: 2, spare: 12}
  - {name: Musket, kind: gun, damage: 3d8, range: 120, shots: 1, spare: 10, reload_actions: 2}
  - {name: Blaster, kind: blaster, damage: 2d4, range: 60, shots: 6, spare: 18}
  - {name: Forked Spark, kind: magic, damage: 1d6, range: 30, targets: 2}
  - {name: Mind Spike, kind: psi, damage: 1d6+1, range: 40}
  - {name: Searing Light, kind: theurgy, damage: 1d8, range: 30}
items:
  - {name: Buckler, defend: 10}
  - {name: Shield, defend: 15}
  - {name: Healing Draught, healing: 10}
  - {name: Bandage, healing: 4}
  - {name: Rope}
traits:
  - {name: Quick, extra_actions: 1}
  - {name: Fast Hands, faster_reload: 1}
  - {name: Mending Touch, healing: 2d6}
  - {name: Healing Word, healing: 1d8, range: 30}
