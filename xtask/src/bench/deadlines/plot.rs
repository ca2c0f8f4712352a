//! The picture of length against time.

const COLOURS: [&str; 5] = ["#0072b2", "#009e73", "#d55e00", "#cc79a7", "#555555"];
const LEFT: f64 = 64.0;
const RIGHT: f64 = 560.0;
const TOP: f64 = 20.0;
const BOTTOM: f64 = 350.0;
const TIMES: [f64; 6] = [0.01, 0.03, 0.1, 0.3, 1.0, 3.0];

/// Draws named curves of seconds and of lengths in Manhattan distances.
pub fn svg(curves: &[(String, Vec<(f64, f64)>)]) -> String {
    let highest = curves.iter().flat_map(|curve| &curve.1).map(|point| point.1).fold(1.5, f64::max);
    let halves = (2.0 * highest).ceil();
    let x = |seconds: f64| LEFT + (RIGHT - LEFT) * (seconds / TIMES[0]).ln() / (3.5 / TIMES[0]).ln();
    let y = |ratio: f64| BOTTOM - (BOTTOM - TOP) * (ratio - 1.0) / (halves / 2.0 - 1.0);
    let text = |x: f64, y: f64, more: &str, text: &str| {
        format!(r#"<text x="{x:.0}" y="{y:.0}" {more}>{text}</text>"#)
    };
    let centred = r#"text-anchor="middle""#;
    let mut parts = vec![
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 400" font-family="sans-serif" font-size="13">"#.into(),
        r#"<rect width="640" height="400" fill="white"/>"#.into(),
        text((LEFT + RIGHT) / 2.0, 392.0, centred, "seconds"),
        text(-185.0, 18.0, &format!(r#"{centred} transform="rotate(-90)""#), "length / Manhattan distance"),
    ];
    for ratio in (2..=halves as u32).map(|half| f64::from(half) / 2.0) {
        parts.push(format!(r##"<path d="M{LEFT} {:.1}H{RIGHT}" stroke="#ddd"/>"##, y(ratio)));
        parts.push(text(LEFT - 8.0, y(ratio) + 4.0, r#"text-anchor="end""#, &format!("{ratio:.1}")));
    }
    for seconds in TIMES {
        parts.push(format!(r##"<path d="M{:.1} {TOP}V{BOTTOM}" stroke="#ddd"/>"##, x(seconds)));
        parts.push(text(x(seconds), BOTTOM + 18.0, centred, &seconds.to_string()));
    }
    let mut ends: Vec<_> = curves
        .iter()
        .zip(COLOURS)
        .filter_map(|(curve, colour)| Some((curve.1.last()?.1, curve, colour)))
        .collect();
    ends.sort_by(|first, second| first.0.total_cmp(&second.0));
    let mut label = f64::MAX;
    for (end, (name, points), colour) in ends {
        let points: Vec<String> =
            points.iter().map(|&(time, ratio)| format!("{:.1},{:.1}", x(time), y(ratio))).collect();
        parts.push(format!(
            r#"<polyline points="{}" fill="none" stroke="{colour}" stroke-width="2"/>"#,
            points.join(" ")
        ));
        // Labels stack upwards where curves end close together.
        label = (y(end) + 4.0).min(label - 14.0);
        parts.push(text(RIGHT + 8.0, label, &format!(r#"fill="{colour}""#), name));
    }
    parts.join("\n") + "\n</svg>\n"
}
