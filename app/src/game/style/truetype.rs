//! Writes polygons as a TrueType font, with only the tables that egui needs to shape and draw text.

/// In the font's units, with Y up.
pub struct Glyph {
    pub character: char,
    pub advance: i16,
    /// Closed polygons, which are filled by the nonzero rule.
    pub contours: Vec<Vec<[i16; 2]>>,
}

pub struct Metrics {
    pub units_per_em: i16,
    pub ascent: i16,
    /// Negative.
    pub descent: i16,
}

/// `glyphs` must be sorted by character.
pub fn write(metrics: &Metrics, glyphs: &[Glyph]) -> Vec<u8> {
    // Glyph 0 stands for a missing character, and is empty.
    let count = glyphs.len() as i16 + 1;
    let mut outlines = Vec::new();
    let mut locations = longs(&[0, 0]);
    let mut advances = words(&[0, 0]);
    let mut groups = Vec::new();
    for (index, glyph) in (1..).zip(glyphs) {
        outlines.extend(outline(glyph));
        locations.extend(longs(&[outlines.len() as u32]));
        advances.extend(words(&[glyph.advance, bounds(glyph)[0]]));
        let code = u32::from(glyph.character);
        groups.extend(longs(&[code, code, index]));
    }
    // One subtable, of format 12, for Unicode on Windows.
    let character_map = [
        words(&[0, 1, 3, 10, 0, 12, 12, 0]),
        longs(&[16 + groups.len() as u32, 0, glyphs.len() as u32]),
        groups,
    ];
    // The last two words choose 32-bit locations.
    let header = [
        longs(&[0x0001_0000, 0, 0, 0x5f0f_3cf5]),
        words(&[0, metrics.units_per_em]),
        words(&[0; 15]),
        words(&[1, 0]),
    ];
    let horizontal_header = [
        words(&[1, 0, metrics.ascent, metrics.descent]),
        words(&[0; 13]),
        words(&[count]),
    ];
    join_tables(&[
        (b"cmap", character_map.concat()),
        (b"glyf", outlines),
        (b"head", header.concat()),
        (b"hhea", horizontal_header.concat()),
        (b"hmtx", advances),
        (b"loca", locations),
        (b"maxp", words(&[0, 0x5000, count])),
    ])
}

/// Its four-letter tag, and its bytes.
type Table = (&'static [u8; 4], Vec<u8>);

/// `tables` must be sorted by tag.
fn join_tables(tables: &[Table]) -> Vec<u8> {
    let mut directory = words(&[1, 0, tables.len() as i16, 0, 0, 0]);
    let start = directory.len() + 16 * tables.len();
    let mut data = Vec::new();
    for (tag, table) in tables {
        directory.extend(*tag);
        directory.extend(longs(&[0, (start + data.len()) as u32, table.len() as u32]));
        data.extend(table);
        data.resize(data.len().next_multiple_of(4), 0);
    }
    [directory, data].concat()
}

/// Left, bottom, right and top.
fn bounds(glyph: &Glyph) -> [i16; 4] {
    let along = |axis: usize| {
        glyph
            .contours
            .iter()
            .flatten()
            .map(move |point| point[axis])
    };
    [
        along(0).min(),
        along(1).min(),
        along(0).max(),
        along(1).max(),
    ]
    .map(|side| side.unwrap_or(0))
}

/// Its entry in the `glyf` table.
fn outline(glyph: &Glyph) -> Vec<u8> {
    const ON_CURVE: u8 = 1;
    if glyph.contours.is_empty() {
        return Vec::new();
    }
    let mut bytes = words(&[glyph.contours.len() as i16]);
    bytes.extend(words(&bounds(glyph)));
    let mut count = 0;
    for contour in &glyph.contours {
        count += contour.len();
        bytes.extend(words(&[count as i16 - 1]));
    }
    // No hinting instructions.
    bytes.extend(words(&[0]));
    bytes.extend(vec![ON_CURVE; count]);
    for axis in 0..2 {
        let mut previous = 0;
        for point in glyph.contours.iter().flatten() {
            bytes.extend((point[axis] - previous).to_be_bytes());
            previous = point[axis];
        }
    }
    bytes
}

fn words(values: &[i16]) -> Vec<u8> {
    values.iter().flat_map(|word| word.to_be_bytes()).collect()
}

fn longs(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|long| long.to_be_bytes()).collect()
}
