//! Shows a computed number, plainly or through a printf format.

/// The most that a width or a precision can ask for.
const WIDEST: usize = 64;

/// A number with no finite value, as after a division by zero, is blank.
pub(super) fn show(number: f64, format: Option<&str>) -> String {
    if !number.is_finite() {
        return String::new();
    }
    // Adding zero turns -0 into 0.
    let number = number + 0.0;
    let Some(mut rest) = format else {
        // A float holds 15 digits exactly. Past them is noise, as in 0.1 + 0.2.
        return significant(number, 15).to_string();
    };
    let mut shown = String::new();
    while let Some((literal, after)) = rest.split_once('%') {
        shown.push_str(literal);
        let (text, tail) = convert(number, after)
            .unwrap_or_else(|| ("%".into(), after.strip_prefix('%').unwrap_or(after)));
        shown.push_str(&text);
        rest = tail;
    }
    shown + rest
}

/// Applies the conversion that follows a `%`, and returns what is left of the format.
fn convert(number: f64, format: &str) -> Option<(String, &str)> {
    let (flags, rest) = format.split_at(format.find(|c| !"-+ 0".contains(c))?);
    let (width, rest) = count(rest);
    let (precision, rest) = rest.strip_prefix('.').map_or((6, rest), count);
    let size = number.abs();
    let digits = match rest.chars().next()? {
        'd' | 'i' => size.round().to_string(),
        'f' | 'F' => format!("{size:.precision$}"),
        'e' => scientific(size, precision)?,
        'E' => scientific(size, precision)?.to_uppercase(),
        'g' => general(size, precision.max(1))?,
        'G' => general(size, precision.max(1))?.to_uppercase(),
        _ => return None,
    };
    let sign = if number < 0.0 {
        "-"
    } else {
        ["+", " "].into_iter().find(|sign| flags.contains(sign)).unwrap_or_default()
    };
    let room = width.saturating_sub(sign.len());
    let text = if flags.contains('-') {
        format!("{sign}{digits:<room$}")
    } else if flags.contains('0') {
        format!("{sign}{digits:0>room$}")
    } else {
        format!("{:>width$}", format!("{sign}{digits}"))
    };
    Some((text, &rest[1..]))
}

fn count(text: &str) -> (usize, &str) {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = text[..text.len() - rest.len()].bytes();
    (digits.fold(0, |count, digit| WIDEST.min(count * 10 + usize::from(digit - b'0'))), rest)
}

fn significant(number: f64, digits: usize) -> f64 {
    super::number(&format!("{number:.*e}", digits - 1)).unwrap_or(number)
}

fn scientific(size: f64, precision: usize) -> Option<String> {
    let text = format!("{size:.precision$e}");
    let (mantissa, exponent) = text.split_once('e')?;
    Some(format!("{mantissa}e{:+03}", exponent.parse::<i32>().ok()?))
}

/// `%g`: so many significant digits, with an exponent only for very large and very small numbers.
fn general(size: f64, digits: usize) -> Option<String> {
    let text = scientific(size, digits - 1)?;
    let (mantissa, exponent) = text.split_once('e')?;
    Some(if (-4..digits as i32).contains(&exponent.parse().ok()?) {
        significant(size, digits).to_string()
    } else {
        format!("{}e{exponent}", mantissa.trim_end_matches('0').trim_end_matches('.'))
    })
}
