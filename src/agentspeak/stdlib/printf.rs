//! The format strings of `.printf`, which are Java's.

use crate::agentspeak::fault::Fault;
use crate::agentspeak::term::Term;

/// The widest field, and the most decimals.
const MAX_WIDTH: usize = 1000;

/// `%[index$][flags][width][.precision]conversion`
struct Field<'a> {
    index: Option<usize>,
    flags: &'a str,
    width: usize,
    precision: Option<usize>,
    conversion: char,
}

/// Fills `values` into `template`. `text_of` says how a value reads as `%s`.
pub(super) fn format(
    template: &str,
    values: &[Term],
    text_of: impl Fn(&Term) -> Result<String, Fault>,
) -> Result<String, Fault> {
    let (mut output, mut rest) = (String::new(), template);
    let mut unused = values.iter();
    while let Some((plain, after)) = rest.split_once('%') {
        output += plain;
        rest = after;
        let field = Field::read(&mut rest).ok_or_else(|| {
            Fault::bad_argument(format!(
                "`%{}` is not a format",
                after.split(' ').next().unwrap_or(after)
            ))
        })?;
        match field.conversion {
            'n' => output.push('\n'),
            '%' => output.push('%'),
            _ => {
                let value = match field.index {
                    Some(index) => values.get(index.wrapping_sub(1)),
                    None => unused.next(),
                };
                let value = value
                    .ok_or_else(|| Fault::bad_argument("the format has more fields than values"))?;
                output += &field.fill(value, &text_of)?;
            }
        }
        super::arguments::check_length(output.len())?;
    }
    Ok(output + rest)
}

fn take_while<'a>(text: &mut &'a str, wanted: impl Fn(char) -> bool) -> &'a str {
    let (taken, rest) = text.split_at(text.find(|c| !wanted(c)).unwrap_or(text.len()));
    *text = rest;
    taken
}

fn take_number(text: &mut &str) -> Option<usize> {
    take_while(text, |c| c.is_ascii_digit()).parse().ok().map(|number: usize| number.min(MAX_WIDTH))
}

impl<'a> Field<'a> {
    fn read(text: &mut &'a str) -> Option<Self> {
        let mut ahead = *text;
        let index = take_number(&mut ahead).filter(|_| ahead.starts_with('$'));
        if index.is_some() {
            *text = &ahead[1..];
        }
        let flags = take_while(text, |c| "-+ 0,#".contains(c));
        let width = take_number(text).unwrap_or(0);
        let precision = text.strip_prefix('.').and_then(|rest| {
            *text = rest;
            take_number(text)
        });
        let conversion = text.chars().next().filter(|&c| "sSbdxfeEgn%".contains(c))?;
        *text = &text[1..];
        Some(Self { index, flags, width, precision, conversion })
    }

    fn fill(
        &self,
        value: &Term,
        text_of: impl Fn(&Term) -> Result<String, Fault>,
    ) -> Result<String, Fault> {
        let text = match (self.conversion, value.as_number()) {
            ('b', _) => (*value != Term::FALSE).to_string(),
            ('s' | 'S', number) => {
                let mut text = text_of(value)?;
                if number.is_some()
                    && text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-')
                {
                    text += ".0";
                }
                let text = if self.conversion == 'S' { text.to_uppercase() } else { text };
                text.chars().take(self.precision.unwrap_or(usize::MAX)).collect()
            }
            (_, Some(number)) if number.is_finite() => self.number(number),
            (_, Some(_)) => value.to_string(),
            (conversion, None) => {
                return Err(Fault::bad_argument(format!(
                    "`%{conversion}` needs a number, not {value}"
                )));
            }
        };
        let width = self.width;
        Ok(if self.flags.contains('-') {
            format!("{text:<width$}")
        } else {
            format!("{text:>width$}")
        })
    }

    fn number(&self, number: f64) -> String {
        let (size, precision) = (number.abs(), self.precision.unwrap_or(6));
        let digits = match self.conversion {
            'd' => self.fixed(size.trunc(), 0),
            'x' => format!("{:x}", size as u64),
            'e' => scientific(size, precision),
            'E' => scientific(size, precision).to_uppercase(),
            'g' if size != 0.0 && !(1e-4..libm::exp10(precision as f64)).contains(&size) => {
                scientific(size, precision.saturating_sub(1))
            }
            'g' => {
                let whole_digits = if size == 0.0 { 1.0 } else { libm::log10(size).floor() + 1.0 };
                self.fixed(size, (precision as f64 - whole_digits) as usize)
            }
            _ => self.fixed(size, precision),
        };
        let shown = ["+", " "].into_iter().find(|&flag| self.flags.contains(flag));
        let sign = if number < 0.0 { "-" } else { shown.unwrap_or("") };
        let width =
            if self.flags.contains('0') { self.width.saturating_sub(sign.len()) } else { 0 };
        format!("{sign}{digits:0>width$}")
    }

    fn fixed(&self, size: f64, decimals: usize) -> String {
        // Java rounds the shortest decimal form, and a half upwards; Rust rounds the exact value.
        let shortest = size.to_string();
        let is_half = shortest
            .split_once('.')
            .is_some_and(|(_, fraction)| fraction.get(decimals..) == Some("5"));
        let mut text = format!("{:.decimals$}", if is_half { size.next_up() } else { size });
        if self.flags.contains(',') {
            let whole_digits = text.find('.').unwrap_or(text.len());
            (1..whole_digits).rev().skip(2).step_by(3).for_each(|at| text.insert(at, ','));
        }
        text
    }
}

fn scientific(size: f64, decimals: usize) -> String {
    let text = format!("{size:.decimals$e}");
    let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    format!("{mantissa}e{:+03}", exponent.parse::<i32>().unwrap_or(0))
}
