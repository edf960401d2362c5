format: 1
game: flamepunk
characters:
- name: Odile Stoker
  sheet:
    focus: 6
    pyros: 6
    wounds: none
    spends_pyros: true
    close_combat: proficient
    ballistics: untrained
    brawler: untrained
    athletics: untrained
    burners_fortune: untrained
    weapons:
    - Firemaul
    armour:
    - Steelplate
    hit_targets: {}
- name: Tam Wick
  sheet:
    focus: 6
    pyros: 6
    wounds: none
    spends_pyros: true
    close_combat: untrained
    ballistics: expert
    brawler: untrained
    athletics: proficient
    burners_fortune: proficient
    weapons:
    - Crossbow
    - Plain blade
    armour: []
    hit_targets: {}
- name: Sergeant Rusk
  sheet:
    focus: 6
    pyros: 6
    wounds: none
    spends_pyros: true
    close_combat: expert
    ballistics: untrained
    brawler: untrained
    athletics: untrained
    burners_fortune: untrained
    weapons:
    - Plain blade
    - Shield
    armour:
    - Stalkleather
    hit_targets: {}
- name: Marrow
  sheet:
    focus: 6
    pyros: 6
    wounds: none
    spends_pyros: true
    close_combat: untrained
    ballistics: untrained
    brawler: master
    athletics: expert
    burners_fortune: untrained
    weapons: []
    armour: []
    hit_targets: {}
npcs:
- name: Thug
  sheet:
    focus: 4
    pyros: 3
    wounds: none
    spends_pyros: false
    close_combat: untrained
    ballistics: untrained
    brawler: untrained
    athletics: untrained
    burners_fortune: untrained
    weapons:
    - Plain blade
    armour: []
    hit_targets: {}
- name: Pit fighter
  sheet:
    focus: 5
    pyros: 3
    wounds: none
    spends_pyros: false
    close_combat: proficient
    ballistics: untrained
    brawler: expert
    athletics: untrained
    burners_fortune: untrained
    weapons: []
    armour: []
    hit_targets: {}
- name: Marksman
  sheet:
    focus: 5
    pyros: 3
    wounds: none
    spends_pyros: false
    close_combat: untrained
    ballistics: expert
    brawler: untrained
    athletics: untrained
    burners_fortune: untrained
    weapons:
    - Crossbow
    - Plain blade
    armour: []
    hit_targets: {}
- name: Guard
  sheet:
    focus: 5
    pyros: 3
    wounds: 12
    spends_pyros: false
    close_combat: proficient
    ballistics: untrained
    brawler: untrained
    athletics: untrained
    burners_fortune: untrained
    weapons:
    - Plain blade
    - Shield
    armour:
    - Steelplate
    hit_targets: {}
- name: Overseer
  sheet:
    focus: 6
    pyros: 4
    wounds: 12
    spends_pyros: true
    close_combat: proficient
    ballistics: untrained
    brawler: untrained
    athletics: untrained
    burners_fortune: proficient
    weapons:
    - Excruciator Whip
    armour: []
    hit_targets: {}
- name: Enforcer
  sheet:
    focus: 5
    pyros: 3
    wounds: none
    spends_pyros: false
    close_combat: proficient
    ballistics: untrained
    brawler: untrained
    athletics: untrained
    burners_fortune: untrained
    weapons:
    - Firemaul
    armour: []
    hit_targets: {}
- name: Furnace knight
  sheet:
    focus: 6
    pyros: 6
    wounds: none
    spends_pyros: true
    close_combat: expert
    ballistics: untrained
    brawler: untrained
    athletics: untrained
    burners_fortune: expert
    weapons:
    - Hellsword
    armour:
    - Stonecarve
    hit_targets: {}
groups:
- title: The lot
  npcs:
  - name: Overseer Brandt
    sheet:
      focus: 6
      pyros: 4
      wounds: 12
      spends_pyros: true
      close_combat: proficient
      ballistics: untrained
      brawler: untrained
      athletics: untrained
      burners_fortune: proficient
      weapons:
      - Excruciator Whip
      armour: []
      hit_targets: {}
  - name: Enforcer
    sheet:
      focus: 5
      pyros: 3
      wounds: none
      spends_pyros: false
      close_combat: proficient
      ballistics: untrained
      brawler: untrained
      athletics: untrained
      burners_fortune: untrained
      weapons:
      - Firemaul
      armour: []
      hit_targets: {}
  - name: Lock Thug
    sheet:
      focus: 4
      pyros: 3
      wounds: none
      spends_pyros: false
      close_combat: untrained
      ballistics: untrained
      brawler: untrained
      athletics: untrained
      burners_fortune: untrained
      weapons:
      - Plain blade
      armour: []
      hit_targets: {}
  - name: Winch Marksman
    sheet:
      focus: 5
      pyros: 3
      wounds: none
      spends_pyros: false
      close_combat: untrained
      ballistics: expert
      brawler: untrained
      athletics: untrained
      burners_fortune: untrained
      weapons:
      - Crossbow
      - Plain blade
      armour: []
      hit_targets: {}
    status:
      wounds: 8
      pool: 5
      pyros: 3
      set_aside: 0
      cover: cover
      prone: false
      blinded: false
      held:
      - Crossbow
      dropped: []
      taken_off: []
encounters:
- title: The Toll at Cinder Lock
  scene: The last coal barge of the night is chained at Cinder Lock, and the toll
    has just doubled. An overseer uncoils her whip on the towpath while her crew jump
    aboard. Behind the winch, someone cranks a crossbow.
  npcs:
  - name: Overseer Brandt
    sheet:
      focus: 6
      pyros: 4
      wounds: 12
      spends_pyros: true
      close_combat: proficient
      ballistics: untrained
      brawler: untrained
      athletics: untrained
      burners_fortune: proficient
      weapons:
      - Excruciator Whip
      armour: []
      hit_targets: {}
  - name: Enforcer
    sheet:
      focus: 5
      pyros: 3
      wounds: none
      spends_pyros: false
      close_combat: proficient
      ballistics: untrained
      brawler: untrained
      athletics: untrained
      burners_fortune: untrained
      weapons:
      - Firemaul
      armour: []
      hit_targets: {}
  - name: Lock Thug
    sheet:
      focus: 4
      pyros: 3
      wounds: none
      spends_pyros: false
      close_combat: untrained
      ballistics: untrained
      brawler: untrained
      athletics: untrained
      burners_fortune: untrained
      weapons:
      - Plain blade
      armour: []
      hit_targets: {}
  - name: Winch Marksman
    sheet:
      focus: 5
      pyros: 3
      wounds: none
      spends_pyros: false
      close_combat: untrained
      ballistics: expert
      brawler: untrained
      athletics: untrained
      burners_fortune: untrained
      weapons:
      - Crossbow
      - Plain blade
      armour: []
      hit_targets: {}
    status:
      wounds: 8
      pool: 5
      pyros: 3
      set_aside: 0
      cover: cover
      prone: false
      blinded: false
      held:
      - Crossbow
      dropped: []
      taken_off: []
