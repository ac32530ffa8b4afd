"""The page's main journeys, as they are written for the installed program."""

# ruff: noqa: F401
from web.test_web_art import test_art_is_seen_changed_and_downloaded
from web.test_web_calling import (
    call,
    test_an_evening_of_shared_prizes_is_kept_to_its_end,
    test_clues_only_keeps_every_answer_from_every_window,
    test_pictures_stand_on_the_board,
)
from web.test_web_decks import (
    test_a_class_set_of_dropped_pictures_with_names_and_a_late_pupil,
    test_a_list_is_a_table_to_point_at_and_a_correction_is_taken,
    test_a_printed_deck_is_topped_up_or_reprinted_and_never_repeated_unasked,
    test_an_evening_is_planned_printed_and_called,
    test_two_windows_on_one_deck_keep_both_their_work,
)
from web.test_web_designer import (
    test_a_deck_follows_its_design_until_it_is_printed,
    test_a_named_pattern_and_a_hole_come_back_from_the_file,
)
from web.test_web_library import test_a_record_from_the_command_line_is_topped_up_in_its_own_look
from web.test_web_looks import test_colours_and_fonts_become_a_theme_for_later_decks_and_the_command_line
from web.test_web_packs import test_a_newcomer_has_a_pack_in_two_clicks_and_then_makes_it_their_own
