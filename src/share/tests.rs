//! Links and pages, whole and as mail leaves them.

use super::*;
use crate::stored::link::seal;

const SITE: &str = "https://school.example/studio/?compact";
const PAGE: &str = "<!DOCTYPE html><script type=\"text/plain\" id=\"experiment\"></script><p>é</p></html>\n";

fn of(source: &str, file: Vec<u8>) -> Shared {
    let files = [("a.bin".to_owned(), file)].into();
    let bundle = Bundle { name: "forêt.rule".to_owned(), source: source.to_owned(), files };
    Shared { origin: Origin::Start { bundle, seed: u64::MAX }, steps: Some(1 << 100) }
}

fn sample() -> Shared {
    of("title \"</script><img src=x onerror=alert(1)>\"\nthis does not compile", vec![0, 255, 7])
}

fn read(link: &str) -> Result<Shared, &'static str> {
    Shared::from_link(link, &Limits::default()).map_err(|error| error.message().key())
}

#[test]
fn a_link_survives_what_mail_does_to_it() {
    let link = sample().link(&format!("{SITE}#old")).unwrap();
    assert!(link.starts_with(&format!("{SITE}#ls1.")), "{link}");
    let lines: Vec<_> = link.as_bytes().chunks(60).map(|line| str::from_utf8(line).unwrap()).collect();
    for sent in [
        link.clone(),
        link[SITE.len()..].to_owned(),
        format!("<{link}>."),
        format!("> {}", lines.join("\r\n> ")),
        lines.join("%20"),
        format!("https://filter.example/?url={}&data=05", link.replace('#', "%23")),
    ] {
        assert!(is_link(&sent), "{sent}");
        assert_eq!(read(&sent), Ok(sample()), "{sent}");
    }
}

#[test]
fn a_link_cut_anywhere_says_so() {
    let link = sample().link(SITE).unwrap();
    assert_eq!(read(SITE), Err("share-no-experiment"));
    for end in SITE.len() + 1..link.len() {
        assert_eq!(read(&link[..end]), Err("share-cut-short"), "{end}");
        assert_eq!(read(&format!("{}...", &link[..end])), Err("share-cut-short"), "{end}");
    }
}

#[test]
fn a_link_with_any_character_changed_is_refused() {
    let link = sample().fragment().unwrap();
    for (at, piece) in (0..link.len()).flat_map(|at| ["", "x", "0", ".", "é"].map(|piece| (at, piece))) {
        let changed = [&link[..at], piece, &link[at + 1..]].concat();
        assert!(changed == link || read(&changed).is_err(), "{changed}");
    }
    assert_eq!(read(&link.replace("#ls1.", "#ls2.")), Err("share-newer"));
    assert_eq!(read(&seal(b"\x09 no such origin").unwrap()), Err("share-damaged"));
    assert_eq!(
        read(&Shared { steps: Some(u128::MAX), ..sample() }.fragment().unwrap()),
        Err("share-damaged")
    );
}

#[test]
fn a_link_that_unpacks_past_a_limit_is_refused() {
    assert_eq!(read(&seal(&vec![0; (32 << 20) + 1]).unwrap()), Err("share-too-big"));
    let limits = Limits::with_memory(1 << 20);
    let error = Shared::from_link(&seal(&vec![0; 1 << 20]).unwrap(), &limits).unwrap_err();
    assert_eq!(error.message().key(), "common-memory");
}

#[test]
fn what_is_too_long_for_a_link_fits_in_a_page() {
    let noise = (0..30_000u32).map(|at| (crc32fast::hash(&at.pow(2).to_le_bytes()) >> 9) as u8);
    let shared = of("", noise.collect());
    assert_eq!(shared.link(SITE).unwrap_err().message().key(), "share-too-long");
    let page = shared.page(PAGE).unwrap();
    assert_eq!(Shared::of_file("a.html", page.as_bytes(), &Limits::default()), Ok(Some(shared)));
}

#[test]
fn a_page_gains_no_markup_and_can_be_filled_again() {
    let page = sample().page(&of("", Vec::new()).page(PAGE).unwrap()).unwrap();
    assert_eq!(page.replace(&sample().fragment().unwrap(), ""), PAGE);
    assert_eq!(page.matches(['<', '>', '&', '"']).count(), PAGE.matches(['<', '>', '&', '"']).count());
}

#[test]
fn other_files_and_names_are_left_alone() {
    for text in ["#ls1.comment\nrule B3/S23", "https://forum.example/t#lsd\n3o!", "<!doctype html><p>", ""] {
        assert_eq!(Shared::of_file("a", text.as_bytes(), &Limits::default()), Ok(None), "{text}");
    }
    assert!(!["a#ls1.rule", "#lsd.rule", "#", "http.rule"].into_iter().any(is_link));
}

#[test]
fn the_compact_flag_joins_the_query_once() {
    assert_eq!(compact("https://a.example/#old"), "https://a.example/?compact");
    assert_eq!(compact("https://a.example/?lang=fr"), "https://a.example/?lang=fr&compact");
    assert_eq!(compact(SITE), SITE);
    assert_eq!(sample().link(&compact("https://")).unwrap_err().message().key(), "share-not-a-site");
}
