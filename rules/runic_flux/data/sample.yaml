title: The Stolen Tuesday
scene: >-
  Madam Escapement has bottled next Tuesday, and her airship leaves the clock tower at noon.
  Her brass soldiers hold the gangway. They shrug off light blows, so strike together.
npcs:
  - {name: Madam Escapement, sheet: Hedge Mage}
  - {name: Deadeye Pim, sheet: Gunhand}
  - {name: Brass Soldier, sheet: Clockwork Soldier, count: 2}
heroes:
  - name: Kohaku
    sheet:
      strength: 6
      agility: 5
      skills: [{name: Regular Melee, level: 3}, {name: Evade, level: 2}]
      weapons: [Standard Sword]
      spells: [{name: Spark, level: 2}]
      armour: [Padded Coat]
  - name: Wren
    sheet:
      strength: 3
      perception: 5
      knowledge: 6
      vitality: 6
      skills: [Evade, {name: History, level: 2, stat: Knowledge}]
      weapons: [Quarterstaff]
      spells: [{name: Fire, level: 3}, {name: Gale, level: 1, targets: 3}]
      powers: [{name: Rewind a Wound, success: {healing: 2}, uses: 2}]
  - name: Dash
    sheet:
      strength: 5
      agility: 7
      perception: 3
      skills: [{name: Martial Arts, level: 2}, {name: Throw, level: 2}]
      weapons: [Nunchaku, Throwing Blades, Leather Whip]
  - name: Ottoline
    sheet:
      strength: 3
      perception: 5
      technical: 6
      skills: [{name: Aim, level: 2}, Evade, {name: Tinkering, level: 3, stat: Technical}]
      weapons: [Handgun, Air Rifle]
