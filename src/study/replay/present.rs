//! A fight as its transcript, its sheets and a chart of its course.

use super::Fight;
use crate::report::chart::{Chart, Ink, Line, Lines, Panel, Plot, Point};
use crate::report::table::Row;
use crate::report::{Report, Section};
use crate::rules::{Case, Combatant, Side};
use crate::run::story::{SHEET_COLUMNS, Story};
use crate::study::parts::words::wording::{rough, within};

pub fn present(Fight { story, entry, odds }: &Fight, report: &mut Report) {
    let marks = marks(story, &entry.case);
    report.set_main("replay.csv", marks.iter().map(|mark| sheet_row(story, mark)));
    report.add_file("replay.txt", story.text.clone());
    report.headline.push(Section::Text { title: "The fight".into(), text: story.text.clone() });

    let answer = match odds {
        Some(odds) => {
            let name = within(&entry.case.side_name(Side::A));
            format!("{} Over the whole run, {name} wins {}.", story.ending, rough(odds.figures.a_win()))
        }
        None => story.ending.clone(),
    };
    report.answer = answer.into();

    let lines = Lines {
        x_label: "Round".into(),
        y_label: "STR + DEX + END after the round (points)".into(),
        categories: Vec::new(),
        reach: 0.0,
        panels: vec![Panel {
            title: String::new(),
            lines: Side::ALL.map(|side| course(story, &entry.case, &marks, side)).into(),
        }],
    };
    let note =
        if entry.case.has_animals() { "An animal counts the points that would still kill him." } else { "" };
    report.chart(Chart::new("replay", "The course of the fight", note, Plot::Lines(lines)));
}

/// One member as one round ends.
struct Mark<'a> {
    /// Through the whole adventure, from 1.
    round: usize,
    encounter: Option<usize>,
    side: Side,
    who: &'a Combatant,
    sheet: [i32; 6],
    taken: Option<i32>,
}

fn marks<'a>(story: &Story, case: &'a Case) -> Vec<Mark<'a>> {
    let mut marks = Vec::new();

    for (place, sheets) in story.sheets.iter().enumerate() {
        let encounter = story.encounters.get(place).copied();
        let earlier_foes =
            encounter.and_then(|it| case.foes_by_encounter().nth(it)).map_or(0, |foes| foes.start);
        let everyone = case.sides[Side::A].iter().chain(&case.sides[Side::B][earlier_foes..]);

        marks.extend(everyone.zip(sheets).enumerate().map(|(seat, (who, &sheet))| Mark {
            round: place + 1,
            encounter,
            side: case.side_of(seat),
            who,
            sheet,
            taken: story.taken.get(place).and_then(|totals| totals.get(seat)).copied(),
        }));
    }

    marks
}

fn sheet_row(story: &Story, mark: &Mark) -> Row {
    let mut row = Row::default()
        .with("fight", story.fight)
        .with("round", mark.round)
        .with("side", mark.side.word())
        .with("member", &mark.who.name);
    for (column, number) in SHEET_COLUMNS.into_iter().zip(mark.sheet) {
        row = row.with(column, number);
    }

    if mark.taken.is_some() {
        row = row.with("hits_taken", mark.taken.filter(|_| mark.who.hits.is_some()));
    }
    mark.encounter.into_iter().fold(row, |row, place| row.with("encounter", place + 1))
}

/// What a side has left, round by round.
fn course(story: &Story, case: &Case, marks: &[Mark], side: Side) -> Line {
    let count = case.encounters.first().filter(|_| side == Side::B).map_or(usize::MAX, |first| first.foes);
    let began_with = |(who, seat): (&Combatant, usize)| {
        who.points_left(*story.rolled.get(seat).unwrap_or(&who.current), 0)
    };
    let at_start: i32 =
        case.sides[side].iter().zip(case.first_seat(side)..).take(count).map(began_with).sum();

    let left = |&Mark { who, sheet: [str, dex, end, ..], taken, .. }: &Mark| {
        who.points_left([str, dex, end], taken.unwrap_or(0))
    };
    let after =
        |marks: &[Mark]| (marks[0].round, marks.iter().filter(|mark| mark.side == side).map(left).sum());
    let totals =
        [(0, at_start)].into_iter().chain(marks.chunk_by(|one, next| one.round == next.round).map(after));

    let points =
        totals.map(|(round, total): (usize, i32)| Point::plain(round as f64, total.into())).collect();
    Line { name: case.side_name(side), ink: Ink::SIDES[side], dash: side as usize, points }
}
