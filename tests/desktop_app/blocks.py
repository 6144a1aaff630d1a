"""Stat blocks of invented creatures, in the classic layout."""

KNIGHT = """Knight
Medium Humanoid (Human)
Hit Dice:\t8d10+16 (64 hp)
Initiative:\t+1
Speed:\t30 ft. (6 squares)
Armor Class:\t18 (+1 Dex, +5 breastplate, +2 heavy shield), touch 11, flat-footed 17
Base Attack/Grapple:\t+8/+11
Attack:\tLongsword +11 melee (1d8+3/19–20) or dagger +11 melee (1d4+3/19–20)
Full Attack:\tLongsword +11/+6 melee (1d8+3/19–20) or dagger +11/+6 melee (1d4+3/19–20)
Space/Reach:\t5 ft./5 ft.
Special Attacks:\tSpell-like abilities
Special Qualities:\t—
Saves:\tFort +8, Ref +3, Will +2
Abilities:\tStr 16, Dex 12, Con 14, Int 10, Wis 10, Cha 12
Skills:\tBluff +5, Concentration +6, Heal +2, Ride +8
Feats:\tPower Attack
Challenge Rating:\t8

Spell-Like Abilities: 3/day—bless.
"""

MIRE_CAT = """Mire Cat
Large Magical Beast
Hit Dice:\t9d10+36 (85 hp)
Initiative:\t+2
Speed:\t40 ft. (8 squares), fly 40 ft. (poor)
Armor Class:\t15 (–1 size, +2 Dex, +4 natural), touch 11, flat-footed 13
Base Attack/Grapple:\t+9/+18
Attack:\tBite +13 melee (1d6+5)
Full Attack:\tBite +13 melee (1d6+5) and 2 claws +8 melee (1d4+2)
Space/Reach:\t10 ft./5 ft.
Special Attacks:\tImproved grab, pounce, rake 1d4+2, swallow whole, trample 1d6+7
Special Qualities:\tScent
Saves:\tFort +10, Ref +8, Will +4
Abilities:\tStr 20, Dex 15, Con 18, Int 4, Wis 12, Cha 8
Skills:\tHide +6, Listen +5
Feats:\tAlertness
Challenge Rating:\t6
"""

REAVER = """Reaver
Medium Humanoid (Orc)
Hit Dice:\t6d8+18 (45 hp)
Initiative:\t+0
Speed:\t30 ft. (6 squares)
Armor Class:\t13 (+3 studded leather), touch 10, flat-footed 13
Base Attack/Grapple:\t+6/+9
Attack:\tShort sword +9 melee (1d6+3/19–20)
Full Attack:\tShort sword +9/+4 melee (1d6+3/19–20)
Space/Reach:\t5 ft./5 ft.
Saves:\tFort +8, Ref +2, Will +1
Abilities:\tStr 17, Dex 11, Con 16, Int 8, Wis 8, Cha 6
Skills:\tListen +1
Feats:\tAlertness
Challenge Rating:\t4
"""
