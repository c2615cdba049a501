from scripted import gunner, hero, torg, villain


def abc():
    return torg(hero("A"), villain("B"), villain("C"))


def turns(fight, count):
    return [fight.say("end").state["turn"] for _ in range(count)]


def test_a_returning_fighter_keeps_its_name_and_a_newcomer_gets_the_next():
    fight = torg(hero("Ana"), villain("Thug", count=3)).say("remove Thug 2", "join Thug")
    fight.say("return Thug 2")
    assert list(fight.state["fighters"]) == ["Ana", "Thug 1", "Thug 2", "Thug 3", "Thug 4"]
    assert turns(fight, 4) == ["Thug 1", "Thug 2", "Thug 3", "Thug 4"]


def test_one_who_joins_ahead_of_the_active_fighter_first_acts_next_round():
    fight = abc().say("apply B stymied", "end", 'join { name = "D", side = "heroes" } before B')
    assert (fight.state["turn"], fight["B"]["until"]["stymied"]) == (
        "B",
        "until the end of this turn",
    )
    assert turns(fight, 4) == ["C", "A", "D", "B"]


def test_several_can_join_with_changed_keys_and_undo_takes_them_away():
    fight = abc().say('join B { Name = "Imp", count = 2, spirit = 3 } first')
    assert fight.state["order"] == ["Imp 1", "Imp 2", "A", "B", "C"]
    assert fight["Imp 2"]["limits"]["shock"] == 3
    assert fight.say("undo").state["order"] == ["A", "B", "C"]


def test_a_newcomer_is_checked_like_any_fighter():
    fight = abc().refuses('join { name = "a", side = "heroes" }', "used twice")
    fight.refuses('join { name = "D", side = "x", sprit = 3 }', "spirit").refuses("join {", "form")


def test_a_newcomer_acts_with_its_side():
    fight = torg(hero("A"), villain("B"), order="typed").say("drama heroes", "join B")
    assert fight.say("end").asked == ["B", "B 2"]


def test_reordering_gives_no_second_turn_and_skips_nobody():
    assert turns(abc().say("end", "order A last"), 4) == ["C", "B", "C", "A"]
    assert turns(abc().say("end", "order C first"), 3) == ["C", "C", "A"]


class TestInTheMiddleOfAnAction:
    def pending(self):
        fight = torg(gunner("Ana"), hero("Bo"), villain("Orc"), villain("Imp"))
        return fight.say("Ana attack Orc", "pass")

    def test_an_override_counts_for_the_roll_that_is_awaited(self):
        assert self.pending().say("apply Orc vulnerable", "roll 7").check[0] == 12

    def test_an_override_applies_where_it_was_made(self):
        fight = self.pending().say("roll 17", "apply Ana very-stymied", "set Orc shock 3", "roll 1")
        assert (fight.check, fight["Orc"]["shock"]) == ((16, "good"), 5)

    def test_it_can_open_or_close_the_prompt_at_hand(self):
        fight = torg(gunner("Ana", possibilities=1), villain("Orc")).say("Ana attack Orc", "roll 2")
        assert fight.say("set Ana possibilities 0").state["waiting"][0]["for"] == "turn"

    def test_removing_the_actor_ends_its_action_and_turn(self):
        assert self.pending().say("remove Ana").state["turn"] == "Bo"

    def test_removing_the_target_spares_it(self):
        fight = self.pending().say("remove Orc", "roll 19")
        assert (fight["Orc"]["shock"], fight.asked) == (0, ["Ana"])

    def test_removing_whoever_must_roll_does_not_stall(self):
        fight = self.pending().say("undo", "Orc defend", "remove Orc")
        assert fight.asked == ["Ana"]

    def test_removing_the_last_foe_ends_the_fight_and_a_return_resumes_it(self):
        fight = self.pending().say("remove Imp", "remove Orc")
        assert (fight.state["winner"], fight.state["waiting"]) == ("heroes", [])
        assert fight.refuses("end", "over").say("return Imp").state["turn"] == "Ana"


def test_apply_stacks_and_clear_takes_every_level():
    fight = abc().say("apply B stymied", "apply b STYMIED", "apply B very vulnerable")
    assert fight["B"]["conditions"] == ["very-stymied", "very-vulnerable"]
    assert fight.say("clear B stymied")["B"]["conditions"] == ["very-vulnerable"]


def test_hiding():
    fight = abc().say("hide B")
    assert fight["B"]["hidden"]
    assert not fight.say("reveal B")["B"]["hidden"]
