title: The Toll at Cinder Lock
scene: >-
  The last coal barge of the night is chained at Cinder Lock, and the toll has just doubled.
  An overseer uncoils her whip on the towpath while her crew jump aboard. Behind the winch,
  someone cranks a crossbow.
npcs:
  - {name: Overseer Brandt, sheet: Overseer}
  - {name: Enforcer, sheet: Enforcer}
  - {name: Lock Thug, sheet: Thug}
  - name: Winch Marksman
    sheet: Marksman
    status: {wounds: 8, pool: 5, pyros: 3, held: [Crossbow], cover: cover}
heroes:
  - name: Odile Stoker
    sheet: {close combat: proficient, weapons: [Firemaul], armour: [Steelplate]}
  - name: Tam Wick
    sheet:
      ballistics: expert
      athletics: proficient
      burners fortune: proficient
      weapons: [Crossbow, Plain blade]
  - name: Sergeant Rusk
    sheet:
      close combat: expert
      weapons: [Plain blade, Shield]
      armour: [Stalkleather]
      powers:
        - name: Shield Bash
          range: touch
          check: attack
          price: 2
          uses: 1
          success:
            harm: 1
            condition: {name: Stunned, bars: [acting, reacting], until: their next turn ends}
  - name: Marrow
    sheet: {brawler: master, athletics: expert}
