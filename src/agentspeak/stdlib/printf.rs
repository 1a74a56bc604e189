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
    let (mut unused, mut last) = (values.iter(), None);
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
            '%' => output += &field.padded("%"),
            _ => {
                last = match field.index {
                    _ if field.has('<') => last,
                    Some(index) => values.get(index.wrapping_sub(1)),
                    None => unused.next(),
                };
                let value = last
                    .ok_or_else(|| Fault::bad_argument("the format has more fields than values"))?;
                output += &field.padded(&field.fill(value, &text_of)?);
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
        let flags = take_while(text, |c| "-+ 0,#(<".contains(c));
        let width = take_number(text).unwrap_or(0);
        let precision = text.strip_prefix('.').and_then(|rest| {
            *text = rest;
            take_number(text)
        });
        let conversion = text.chars().next().filter(|&c| "sSbBhHcCdoxXfeEgGaAn%".contains(c))?;
        *text = &text[1..];
        Some(Self { index, flags, width, precision, conversion })
    }

    fn has(&self, flag: char) -> bool {
        self.flags.contains(flag)
    }

    fn padded(&self, text: &str) -> String {
        let width = self.width;
        if self.has('-') { format!("{text:<width$}") } else { format!("{text:>width$}") }
    }

    fn fill(
        &self,
        value: &Term,
        text_of: impl Fn(&Term) -> Result<String, Fault>,
    ) -> Result<String, Fault> {
        let cut = |text: String| text.chars().take(self.precision.unwrap_or(usize::MAX)).collect();
        let conversion = self.conversion.to_ascii_lowercase();
        let text: String = match (conversion, value.as_number()) {
            ('b', _) => cut((*value != Term::FALSE).to_string()),
            ('s', Some(number)) => cut(double_text(number)),
            ('s', None) if value.is_list() => {
                let items: Vec<_> = value.items().map(Term::to_string).collect();
                cut(format!("[{}]", items.join(", ")))
            }
            ('s', None) => cut(text_of(value)?),
            ('h', Some(number)) => {
                cut(format!("{:x}", (number.to_bits() ^ (number.to_bits() >> 32)) as u32))
            }
            ('h', None) => {
                let add = |hash: u32, unit| hash.wrapping_mul(31).wrapping_add(u32::from(unit));
                cut(format!("{:x}", text_of(value)?.encode_utf16().fold(0, add)))
            }
            ('c', Some(code)) => char::from_u32(code as u32).unwrap_or('?').into(),
            ('c', None) => text_of(value)?.chars().take(1).collect(),
            (_, Some(number)) => self.number(conversion, number),
            (_, None) => {
                return Err(Fault::bad_argument(format!(
                    "`%{}` needs a number, not {value}",
                    self.conversion
                )));
            }
        };
        Ok(if self.conversion.is_uppercase() { text.to_uppercase() } else { text })
    }

    fn number(&self, conversion: char, number: f64) -> String {
        if number.is_nan() {
            return "NaN".to_owned();
        }
        let is_whole = "dox".contains(conversion);
        // Adding zero turns -0 into 0.
        let number = if is_whole { number.trunc() + 0.0 } else { number };
        let (before, after) = match number.is_sign_negative() {
            true if self.has('(') => ("(", ")"),
            true => ("-", ""),
            false => (["+", " "].into_iter().find(|&it| self.flags.contains(it)).unwrap_or(""), ""),
        };
        if number.is_infinite() {
            return format!("{before}Infinity{after}");
        }
        let (size, precision) = (number.abs(), self.precision.unwrap_or(6));
        let decimal = Decimal::of(size);
        let digits = match conversion {
            'd' => self.fixed(decimal, 0),
            'o' => format!("{:o}", size as u64),
            'x' => format!("{:x}", size as u64),
            'a' => hexadecimal(size),
            'e' => self.scientific(decimal, precision),
            'g' => {
                let precision = precision.max(1) as i32;
                let rounded = decimal.rounded(precision);
                if (-4..precision).contains(&rounded.exponent) {
                    let decimals = (precision - 1 - rounded.exponent) as usize;
                    self.fixed(rounded, decimals)
                } else {
                    self.scientific(rounded, precision as usize - 1)
                }
            }
            _ => self.fixed(decimal, precision),
        };
        let radix = match conversion {
            'a' => "0x",
            'x' if self.has('#') => "0x",
            'o' if self.has('#') => "0",
            _ => "",
        };
        let taken = before.len() + radix.len() + after.len();
        let width = if self.has('0') { self.width.saturating_sub(taken) } else { 0 };
        format!("{before}{radix}{digits:0>width$}{after}")
    }

    fn fixed(&self, decimal: Decimal, decimals: usize) -> String {
        let count = decimal.exponent + 1 + decimals as i32;
        let rounded = decimal.rounded(count);
        let mut text = String::new();
        for power in (-(decimals as i32)..=rounded.exponent.max(0)).rev() {
            text.push(rounded.digit(rounded.exponent - power));
            if power > 0 && power % 3 == 0 && self.has(',') {
                text.push(',');
            } else if power == 0 && (decimals > 0 || self.has('#')) {
                text.push('.');
            }
        }
        text
    }

    fn scientific(&self, decimal: Decimal, decimals: usize) -> String {
        let Decimal { digits, exponent } = decimal.rounded(decimals as i32 + 1);
        format!("{}e{exponent:+03}", self.fixed(Decimal { digits, exponent: 0 }, decimals))
    }
}

/// The shortest digits of a number, which Java rounds in place of its exact value.
struct Decimal {
    digits: Vec<u8>,
    /// The power of ten of the first digit.
    exponent: i32,
}

impl Decimal {
    fn of(size: f64) -> Self {
        let text = format!("{size:e}");
        let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
        let digits = mantissa.bytes().filter(u8::is_ascii_digit).collect();
        Self { digits, exponent: exponent.parse().unwrap_or(0) }
    }

    fn digit(&self, place: i32) -> char {
        let digit = usize::try_from(place).ok().and_then(|place| self.digits.get(place));
        digit.map_or('0', |&digit| digit.into())
    }

    /// To so many significant digits, with a half rounded up.
    fn rounded(mut self, count: i32) -> Self {
        let goes_up = self.digit(count) >= '5';
        self.digits.truncate(count.max(0) as usize);
        if goes_up {
            while self.digits.pop_if(|digit| *digit == b'9').is_some() {}
            match self.digits.last_mut() {
                Some(digit) => *digit += 1,
                None => return Self { digits: vec![b'1'], exponent: self.exponent + 1 },
            }
        }
        self
    }
}

/// As Java prints a `double`: a term's own text differs for whole numbers.
fn double_text(number: f64) -> String {
    let sign = if number.is_sign_negative() { "-" } else { "" };
    if !number.is_finite() || number.fract() != 0.0 {
        Term::number(number).to_string()
    } else if number.abs() < 1e7 {
        format!("{number:.1}")
    } else {
        let decimal = Decimal::of(number.abs());
        let places = 1..(decimal.digits.len() as i32).max(2);
        let fraction: String = places.map(|place| decimal.digit(place)).collect();
        format!("{sign}{}.{fraction}E{}", decimal.digit(0), decimal.exponent)
    }
}

/// `%a`, without its `0x`.
fn hexadecimal(size: f64) -> String {
    let (biased, fraction) = ((size.to_bits() >> 52) as i32, size.to_bits() & ((1 << 52) - 1));
    let exponent = if size == 0.0 { 0 } else { biased.max(1) - 1023 };
    let fraction = format!("{fraction:013x}");
    format!("{}.{:0<1}p{exponent}", biased.min(1), fraction.trim_end_matches('0'))
}
