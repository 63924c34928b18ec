//! What a save records of a wait, so that it can be found again after its script has been edited.
//!
//! Saves hold these hashes, so none of this may ever change. The runtime's `Clues` has the order in which they count.

mod digest;
mod survey;

use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use syn::Stmt;

pub use self::digest::of_type;
use self::digest::{Digest, joined};
use self::survey::{Site, survey};
use super::effects::Script;

/// A clue has twenty bits of a hash, and four that count the places which it fits.
const MOST_TWINS: usize = 15;

/// The clues of each wait in source order, in hex.
pub fn of_waits(script: &Script, statements: &[Stmt]) -> Vec<String> {
    let sites = survey(script, statements);
    let list = joined(sites.iter().map(|site| site.kind));
    let runs = || sites.chunk_by(|one, next| one.run == next.run);
    let places = runs().flat_map(|run| {
        let earlier = sums(run.iter());
        let mut later = sums(run.iter().rev());
        later.reverse();
        run.iter()
            .zip(earlier)
            .zip(later)
            .map(|((it, earlier), later)| joined([it.kind, it.before, it.after, earlier, later]))
    });
    let each_alone = |place, _: &Site| place;
    let each_run = |_, site: &Site| site.run;
    let clues = [
        counted(&sites, places, each_alone),
        counted(&sites, sites.iter().map(|it| joined([it.text, it.before])), each_run),
        counted(&sites, sites.iter().map(|it| joined([it.text, it.after])), each_run),
        counted(&sites, sites.iter().map(|it| joined([it.text, it.previous, it.next])), each_alone),
        counted(&sites, (0..).zip(&sites).map(|(place, it)| joined([it.text, list, place])), each_alone),
    ];
    let mut ranks = HashMap::new();
    let rivals = rivals(&sites);
    let hex = |(place, site): (usize, &Site)| {
        let rank = ranks.entry((site.run, site.text, site.awaited.clone())).or_insert(0_u8);
        let tie_breaks = format!("{:04x}{rank:02x}", site.way >> 48);
        *rank = rank.saturating_add(1);
        let [earlier, later] = rivals[place].map(|rival| neighbours(rival, Some(site)));
        let rest = [tie_breaks, earlier, later, neighbours(Some(site), None)];
        clues.iter().map(|all| format!("{:06x}", all[place])).chain(rest).collect()
    };
    sites.iter().enumerate().map(hex).collect()
}

/// For each wait, the nearest with its text on either side.
fn rivals(sites: &[Site]) -> Vec<[Option<&Site>; 2]> {
    let mut rivals = vec![[None; 2]; sites.len()];
    let mut latest = HashMap::new();
    for (place, site) in sites.iter().enumerate() {
        if let Some(earlier) = latest.insert((site.text, &site.awaited), place) {
            rivals[place][0] = Some(&sites[earlier]);
            rivals[earlier][1] = Some(site);
        }
    }
    rivals
}

/// Twelve bits for each neighbour of a wait, or zero for one that does not tell it from `other`.
fn neighbours(site: Option<&Site>, other: Option<&Site>) -> String {
    let short = |site: Option<&Site>| site.map_or([0; 2], |it| [it.previous, it.next].map(|it| 1 + it % 0xfff));
    let telling = |(own, other)| format!("{:03x}", if own == other { 0 } else { own });
    short(site).into_iter().zip(short(other)).map(telling).collect()
}

/// For each wait, a digest of the texts of those that come before it.
fn sums<'a>(run: impl Iterator<Item = &'a Site>) -> Vec<Digest> {
    run.scan(0, |sum, site| Some(std::mem::replace(sum, joined([*sum, site.text])))).collect()
}

/// Adds to each hash how many places have it. If a patch leaves fewer, the one that was saved may be the one that is gone.
fn counted<P: Hash + Eq>(
    sites: &[Site],
    hashes: impl Iterator<Item = Digest>,
    place_of: impl Fn(usize, &Site) -> P,
) -> Vec<u64> {
    let keys: Vec<_> = hashes.zip(sites).map(|(hash, site)| (hash >> 44, &site.awaited)).collect();
    let mut places: HashMap<_, HashSet<P>> = HashMap::new();
    for (place, (key, site)) in keys.iter().zip(sites).enumerate() {
        places.entry(key).or_default().insert(place_of(place, site));
    }
    keys.iter().map(|key| key.0 << 4 | places[key].len().min(MOST_TWINS) as u64).collect()
}
