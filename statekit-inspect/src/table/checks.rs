//! What a type's schema asks of a value and its `Deserialize` does not: ranges and colours.

use serde_json::Value as Json;

use super::control::Control;

/// `shown` is the control that the page has, which may be a colour picker only because all values so far are colours.
pub fn faults(value: &Json, declared: &Control, shown: &Control) -> Vec<String> {
    let (declared, shown) = (declared.around(value), shown.around(value));
    match (value, &*declared) {
        (Json::Number(number), &Control::Number { min, max, exclusive: [above, below], .. }) => {
            let number = number.as_f64().unwrap_or_default();
            let bounds = [
                min.filter(|&min| number < min).map(|min| format!("at least {min}")),
                max.filter(|&max| number > max).map(|max| format!("at most {max}")),
                above.filter(|&above| number <= above).map(|above| format!("more than {above}")),
                below.filter(|&below| number >= below).map(|below| format!("less than {below}")),
            ];
            bounds
                .into_iter()
                .flatten()
                .map(|bound| format!("`{number}` is out of range: it must be {bound}"))
                .collect()
        }
        (Json::String(text), declared) => {
            let is_meant = *declared == Control::Colour || *shown == Control::Colour && text.starts_with('#');
            Vec::from_iter(
                (is_meant && !is_colour(text)).then(|| format!("`{text}` is no colour; write one like `#ff8800`")),
            )
        }
        (Json::Array(items), declared) => {
            items.iter().enumerate().flat_map(|(at, item)| faults(item, declared.item(at), shown.item(at))).collect()
        }
        (Json::Object(_), declared) => (declared.fields().iter())
            .flat_map(|field| {
                let shown = shown.fields().iter().find(|it| it.name == field.name).unwrap_or(field);
                faults(&value[&field.name], &field.control, &shown.control)
            })
            .collect(),
        _ => Vec::new(),
    }
}

/// With or without an alpha, in one digit or two for each part.
fn is_colour(text: &str) -> bool {
    let digits = text.strip_prefix('#').unwrap_or_default();
    matches!(digits.len(), 3 | 4 | 6 | 8) && digits.bytes().all(|digit| digit.is_ascii_hexdigit())
}
