//! What a workbook shows is what is read.

use std::io::{Cursor, Write};

use crate::layouts::{listed, weapon};
use crate::support::*;

fn zipped(files: &[(String, String)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }

    zip.finish().unwrap().into_inner()
}

#[derive(Default)]
struct Sheet {
    /// As CSV. A cell that starts with `#` is an error, and one with `=` a formula with no value.
    cells: &'static str,
    is_hidden: bool,
    merged: Option<&'static str>,
}

impl Sheet {
    fn of(cells: &'static str) -> Sheet {
        Sheet { cells, ..Sheet::default() }
    }

    fn xml(&self) -> String {
        let mut xml = String::from("<worksheet><sheetData>");

        for (row, line) in (1..).zip(self.cells.lines()) {
            xml += &format!("<row r='{row}'>");
            for (column, text) in ('A'..).zip(line.split(',')).filter(|(_, text)| !text.is_empty()) {
                let content = match text.split_at(1) {
                    ("#", _) => format!("t='e'><v>{text}</v>"),
                    ("=", formula) => format!("><f>{formula}</f>"),
                    _ if text.parse::<f64>().is_ok() => format!("><v>{text}</v>"),
                    _ => format!("t='inlineStr'><is><t>{text}</t></is>"),
                };
                xml += &format!("<c r='{column}{row}' {content}</c>");
            }
            xml += "</row>";
        }

        let merged = self.merged.map(|area| format!("<mergeCells><mergeCell ref='{area}'/></mergeCells>"));
        format!("{xml}</sheetData>{}</worksheet>", merged.unwrap_or_default())
    }
}

fn xlsx(sheets: &[Sheet]) -> Vec<u8> {
    const KINDS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link = |id: &str, kind: &str, target: &str| {
        format!("<Relationship Id='{id}' Type='{KINDS}/{kind}' Target='{target}'/>")
    };

    let mut files = Vec::new();
    let mut entries = String::new();
    let mut links = String::new();
    for (n, sheet) in (1..).zip(sheets) {
        let state = if sheet.is_hidden { "hidden" } else { "visible" };
        entries += &format!("<sheet name='S{n}' sheetId='{n}' state='{state}' r:id='r{n}'/>");
        links += &link(&format!("r{n}"), "worksheet", &format!("worksheets/sheet{n}.xml"));
        files.push((format!("xl/worksheets/sheet{n}.xml"), sheet.xml()));
    }

    let root = link("r", "officeDocument", "xl/workbook.xml");
    files.extend([
        ("_rels/.rels".into(), format!("<Relationships>{root}</Relationships>")),
        (
            "xl/workbook.xml".into(),
            format!("<workbook xmlns:r='{KINDS}'><sheets>{entries}</sheets></workbook>"),
        ),
        ("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{links}</Relationships>")),
    ]);
    zipped(&files)
}

/// One sheet with a club of 4D, and then the rows of `more`.
fn ods(more: &str) -> Vec<u8> {
    let row = |texts: [&str; 2]| {
        let cells = texts.map(|text| {
            format!("<table:table-cell office:value-type='string'><text:p>{text}</text:p></table:table-cell>")
        });
        format!("<table:table-row>{}</table:table-row>", cells.concat())
    };

    let rows = [row(["name", "damage"]), row(["club", "4D"]), more.into()].concat();
    let content =
        format!("<office:spreadsheet><table:table table:name='S'>{rows}</table:table></office:spreadsheet>");
    zipped(&[("content.xml".into(), content)])
}

#[test]
fn a_hidden_sheet_is_left_out() {
    let hidden = Sheet { is_hidden: true, ..Sheet::of("name,damage,price\nclub,1D,5") };
    let ran = listed("gear.xlsx", xlsx(&[hidden, Sheet::of("name,damage\nclub,4D")]));

    assert_eq!((&*weapon(&ran, "club")["damage"], &*ran.err), ("4D", ""));
}

#[test]
fn merged_cells_all_have_the_value() {
    let sheet = Sheet { merged: Some("B2:C3"), ..Sheet::of("name,vs_jack,vs_mesh\nclub,5\nfoil") };
    let ran = listed("gear.xlsx", xlsx(&[sheet]));

    for name in ["club", "foil"] {
        assert_eq!(["vs_jack", "vs_mesh"].map(|column| weapon(&ran, name)[column].clone()), ["5", "5"]);
    }
}

#[test]
fn a_computed_number_is_read_as_it_is_shown() {
    let ran = listed("gear.xlsx", xlsx(&[Sheet::of("name,price\nclub,220.00000000000003")]));
    assert_eq!(weapon(&ran, "club")["price"], "220");
}

#[test]
fn an_error_or_a_formula_with_no_value_is_refused_by_its_cell() {
    for (cells, words) in [
        ("name,like\nbat,club\n#REF!,club", ["cell A3", "#REF!"]),
        ("name,price\nclub,#DIV/0!", ["cell B2", "#DIV/0!"]),
        ("name,price\nclub,=2*5", ["cell B2", "no saved value"]),
    ] {
        Desk::new()
            .write("gear.xlsx", xlsx(&[Sheet::of(cells)]))
            .refuses("list weapons --weapons-file gear.xlsx", &words);
    }
}

#[test]
fn a_far_cell_is_found_without_filling_all_before_it() {
    let gap = "<table:table-row table:number-rows-repeated='1000000'>\
        <table:table-cell table:number-columns-repeated='16000'/></table:table-row>";
    assert_eq!(weapon(&listed("gear.ods", ods(gap)), "club")["damage"], "4D");

    let stray = "<table:table-row><table:table-cell table:number-columns-repeated='16000'/>\
        <table:table-cell office:value-type='string'><text:p>x</text:p></table:table-cell></table:table-row>";
    Desk::new()
        .write("gear.ods", ods(&[gap, stray].concat()))
        .refuses("list weapons --weapons-file gear.ods", &["256 columns"]);
}

#[test]
fn the_readers_own_error_is_passed_on() {
    let whole = xlsx(&[Sheet::of("name,damage\nclub,4D")]);
    Desk::new()
        .write("gear.xlsx", &whole[..whole.len() / 2])
        .refuses("list weapons --weapons-file gear.xlsx", &["cannot read the spreadsheet", "Zip"]);
}

#[test]
fn an_old_workbook_is_read_or_refused_in_one_message() {
    assert_eq!(weapon(&listed("gear.xls", include_bytes!("sheets/gear.xls")), "club")["damage"], "4D");

    let faulty = [
        (&include_bytes!("sheets/stray.xls")[..], "a stray one"),
        (include_bytes!("sheets/damaged.xls"), "it is damaged"),
    ];
    for (bytes, cause) in faulty {
        let ran = Desk::new().write("gear.xls", bytes).run("list weapons --weapons-file gear.xls");

        assert!(ran.code == 2 && ran.err.starts_with("error: cannot read the spreadsheet"), "{}", ran.err);
        assert_has(&ran.err, &[cause, "gear.xls"]);
    }
}
