//! Merges the blank space around a hunk, where later changes have altered it.
//!
//! ```text
//! before      left by the change      now          result
//! a⏎          a⏎⏎b⏎                   a⏎⏎b⏎⏎c⏎     a⏎⏎c⏎
//! ```
//!
//! The change added the space above `b` and kept that below, so it is the space below that stays.

/// A text, parted into what it says and the blank space around that. A blank one is all `lead`.
#[derive(Clone, Copy)]
pub(super) struct Spaced<'a> {
    pub lead: &'a str,
    pub core: &'a str,
    pub trail: &'a str,
}

impl<'a> Spaced<'a> {
    pub fn new(text: &'a str) -> Self {
        let (lead, rest) = text.split_at(text.len() - text.trim_ascii_start().len());
        let (core, trail) = rest.split_at(rest.trim_ascii_end().len());
        Self { lead, core, trail }
    }
}

/// The text that takes the place of `now`, which has the same core as what the change `left`.
pub(super) fn replacing(before: Spaced<'_>, left: Spaced<'_>, now: Spaced<'_>) -> Option<String> {
    if before.core.is_empty() {
        return closed_gap(before.lead, left, now).map(str::to_owned);
    }
    let lead = merged(before.lead, left.lead, now.lead)?;
    let trail = merged(before.trail, left.trail, now.trail)?;
    Some(format!("{lead}{}{trail}", before.core))
}

fn merged<'a>(before: &'a str, left: &str, now: &'a str) -> Option<&'a str> {
    if left == now {
        return Some(before);
    }
    if left == before { Some(now) } else { None }
}

/// The blank space that remains when added text goes.
fn closed_gap<'a>(before: &'a str, left: Spaced<'_>, now: Spaced<'a>) -> Option<&'a str> {
    let (lead_stayed, trail_stayed) = (now.lead == left.lead, now.trail == left.trail);
    if lead_stayed && trail_stayed {
        Some(before)
    } else if before == left.lead && trail_stayed {
        Some(now.lead)
    } else if before == left.trail && now.lead.contains('\n') == left.lead.contains('\n') {
        Some(now.trail)
    } else {
        None
    }
}

/// The neighbour beside which removed text returns.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Beside {
    Previous,
    Next,
    Both,
}

/// The text that takes the place of the gap `now`, where the change `left` only a gap.
pub(super) fn inserting(
    before: Spaced<'_>,
    left: &str,
    now: &str,
    beside: Beside,
) -> Option<String> {
    let Spaced { lead, core, trail } = before;
    if now == left {
        Some(format!("{lead}{core}{trail}"))
    } else if core.is_empty() {
        None
    } else if beside != Beside::Next && trail == left {
        Some(format!("{lead}{core}{now}"))
    } else if beside != Beside::Previous && lead == left {
        Some(format!("{now}{core}{trail}"))
    } else if beside != Beside::Next {
        // The line below is another now, with another indentation.
        let ((breaks, _), (left_breaks, _)) = (trail.rsplit_once('\n')?, left.rsplit_once('\n')?);
        let (now_breaks, indentation) = now.rsplit_once('\n')?;
        if now_breaks != left_breaks {
            return None;
        }
        Some(format!("{lead}{core}{breaks}\n{indentation}"))
    } else {
        None
    }
}
