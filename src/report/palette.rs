//! The colours of the light and dark themes. The window uses both, and exported charts use the
//! light one.

use crate::campaign::roster::{Colour, SideColour};
use crate::rules::Team;
use crate::rules::experience::Stage;

/// A colour, as `0xRRGGBB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rgb(u32);

impl From<Colour> for Rgb {
    fn from(Colour([red, green, blue]): Colour) -> Self {
        Self(u32::from_be_bytes([0, red, green, blue]))
    }
}

impl Rgb {
    const BLACK: Self = Self(0);
    const WHITE: Self = Self(0xffffff);

    /// How well two colours stand apart, by the WCAG's measure: from 1 if they are alike, to 21.
    pub fn contrast_with(self, other: Self) -> f32 {
        let [one, other] = [self, other].map(|colour| colour.luminance() + 0.05);
        one.max(other) / one.min(other)
    }

    fn luminance(self) -> f32 {
        let [red, green, blue] = self
            .channels()
            .map(|channel| ((f32::from(channel) / 255.0 + 0.055) / 1.055).powf(2.4));
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    }

    /// This colour as a background, under black or white text, whichever is easier to read.
    pub fn with_legible_ink(self) -> Tint {
        let is_dark = self.contrast_with(Self::WHITE) >= self.contrast_with(Self::BLACK);
        Tint {
            background: self,
            ink: if is_dark { Self::WHITE } else { Self::BLACK },
        }
    }

    /// The same hue, bright enough to be known when it is thinly laid on. A grey stays as it is.
    pub fn brightened(self) -> Self {
        let channels = self.channels().map(f32::from);
        let most = channels.into_iter().fold(0.0, f32::max);
        let least = channels.into_iter().fold(most, f32::min);
        if most - least < 30.0 {
            return self;
        }
        let floor = least * 0.4;
        Colour(channels.map(|channel| ((channel - floor) / (most - floor) * 190.0) as u8)).into()
    }

    /// Mixes in a `share`, from 0 to 1, of another colour. Colours are mixed here and not drawn
    /// transparent, because renderers blend transparent colours differently.
    pub fn mixed_with(self, other: Self, share: f32) -> Self {
        let [red, green, blue] = std::array::from_fn(|channel| {
            let from = f32::from(self.channels()[channel]);
            let to = f32::from(other.channels()[channel]);
            (from * (1.0 - share) + to * share).round() as u8
        });
        Self(u32::from_be_bytes([0, red, green, blue]))
    }

    pub fn channels(self) -> [u8; 3] {
        let [_, red, green, blue] = self.0.to_be_bytes();
        [red, green, blue]
    }
}

/// A background colour, and a colour for text that is legible on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tint {
    pub background: Rgb,
    pub ink: Rgb,
}

/// The colours of the terrain on a drawn games table or map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TerrainColours {
    pub open: Rgb,
    /// Grid lines.
    pub rule: Rgb,
    pub scrub: Rgb,
    pub rough: Rgb,
    pub rock: Rgb,
    pub water: Rgb,
    /// Roads, and things built of wood.
    pub timber: Rgb,
    /// The markers that DBM's optional rules put on troops: for retreat, momentum and a halt.
    pub markers: [Rgb; 3],
}

/// The colours of the campaign's map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MapColours {
    pub land: Rgb,
    /// What lies beyond the map's frame.
    pub margin: Rgb,
    pub sea: Rgb,
    pub shallows: Rgb,
    /// Coasts and shores.
    pub water_line: Rgb,
    pub river: Rgb,
    pub sea_route: Rgb,
    pub hills: Rgb,
    pub hill_line: Rgb,
    pub woods: Rgb,
    pub tree: Rgb,
    pub tree_line: Rgb,
    pub road: Rgb,
    pub road_edge: Rgb,
    /// Small places that nobody owns, and the lengths of routes.
    pub dot: Rgb,
    /// The rim round names and arrows.
    pub halo: Rgb,
    /// The glow round whatever is selected.
    pub selection: Rgb,
}

/// The colours of a wargames table, and of the bases that stand on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableColours {
    pub cloth: Rgb,
    pub hilltop: Rgb,
    pub foliage: Rgb,
    /// Rough ground, and the dirt of a road.
    pub earth: Rgb,
    pub stone: Rgb,
    /// For outlines and shadows.
    pub dark: Rgb,
    /// For highlights, and for text on a base.
    pub light: Rgb,
    /// What marks a general.
    pub gold: Rgb,
    /// The bases of a demoralised command.
    pub demoralised: Rgb,
    /// The bases of each command: warm colours for the first army, and cool for the second.
    commands: [[Rgb; 6]; 2],
}

impl TableColours {
    /// The colour of a command, by its index in its army. The colours repeat after the sixth.
    pub fn command(&self, team: Team, index: usize) -> Rgb {
        let colours = &self.commands[team];
        colours[index % colours.len()]
    }
}

const TABLE: TableColours = TableColours {
    cloth: Rgb(0x93b06e),
    hilltop: Rgb(0xdcd79c),
    foliage: Rgb(0x3f7439),
    earth: Rgb(0xc9b07c),
    stone: Rgb(0x9b988c),
    dark: Rgb(0x1c2418),
    light: Rgb(0xfffdf4),
    gold: Rgb(0xffd23e),
    demoralised: Rgb(0x6a6c68),
    commands: [
        [
            Rgb(0xa82a20),
            Rgb(0xb4560a),
            Rgb(0x6e1636),
            Rgb(0xb83270),
            Rgb(0x6b3f1c),
            Rgb(0x8a6a00),
        ],
        [
            Rgb(0x1f5cb0),
            Rgb(0x0b747e),
            Rgb(0x1c2a60),
            Rgb(0x6444b4),
            Rgb(0x3d566c),
            Rgb(0x0c4444),
        ],
    ],
};

/// All the colours of one theme.
#[derive(Debug, PartialEq, Eq)]
pub struct Palette {
    /// The window's background.
    pub paper: Rgb,
    /// The background of panels and charts.
    pub card: Rgb,
    /// The background of table headings and other strips.
    pub band: Rgb,
    pub border: Rgb,
    /// Ordinary text.
    pub ink: Rgb,
    /// Less important text.
    pub muted: Rgb,
    pub accent: Rgb,
    pub on_accent: Rgb,
    pub selected: Rgb,
    /// Errors, losses and other bad news.
    pub bad: Rgb,
    pub sidebar: Tint,
    pub sidebar_chosen: Tint,
    pub warning: Tint,
    pub danger: Tint,
    pub field: TerrainColours,
    pub map: MapColours,
    pub table: TableColours,
    /// Text on the colour of one of the campaign's sides.
    pub on_side: Rgb,
    sides: [Rgb; 6],
    stages: [Tint; 5],
}

const fn tint(ground: u32, ink: u32) -> Tint {
    Tint {
        background: Rgb(ground),
        ink: Rgb(ink),
    }
}

const MARKERS: [Rgb; 3] = [Rgb(0xf2c41d), Rgb(0x3aa655), Rgb(0xe0362c)];

pub const LIGHT: Palette = Palette {
    paper: Rgb(0xf6f3ec),
    card: Rgb(0xfffdf8),
    band: Rgb(0xf1ede2),
    border: Rgb(0xe0dacd),
    ink: Rgb(0x23272b),
    muted: Rgb(0x666b68),
    accent: Rgb(0x2f5d50),
    on_accent: Rgb(0xffffff),
    selected: Rgb(0xe0eee7),
    bad: Rgb(0xb04a2a),
    sidebar: tint(0x242c29, 0xc9d0cb),
    sidebar_chosen: tint(0x3a4741, 0xffffff),
    warning: tint(0xfaecd4, 0x74490a),
    danger: tint(0xf8ddd5, 0x922f1c),
    field: TerrainColours {
        open: Rgb(0xe9e6cc),
        rule: Rgb(0xcfcbab),
        scrub: Rgb(0xc6d3a4),
        rough: Rgb(0xdccda4),
        rock: Rgb(0xcbc8bd),
        water: Rgb(0xb9d2de),
        timber: Rgb(0x8a6a3e),
        markers: MARKERS,
    },
    map: MapColours {
        land: Rgb(0xf4efdb),
        margin: Rgb(0xf6f3ec),
        sea: Rgb(0xb9d6e0),
        shallows: Rgb(0xcde3e8),
        water_line: Rgb(0x6f9db2),
        river: Rgb(0x5f9bc0),
        sea_route: Rgb(0x3f7596),
        hills: Rgb(0xd9c48e),
        hill_line: Rgb(0x96763e),
        woods: Rgb(0xc3d7a0),
        tree: Rgb(0x93ba74),
        tree_line: Rgb(0x527a3e),
        road: Rgb(0xf0cf86),
        road_edge: Rgb(0x86602f),
        dot: Rgb(0x54483a),
        halo: Rgb(0xfaf6e6),
        selection: Rgb(0xffc928),
    },
    table: TABLE,
    on_side: Rgb(0xffffff),
    sides: [
        Rgb(0x9c3a28),
        Rgb(0x2a5687),
        Rgb(0x3f6b2a),
        Rgb(0x6b4a8f),
        Rgb(0x8a6412),
        Rgb(0x44525a),
    ],
    stages: [
        tint(0xe2f0d5, 0x35601c),
        tint(0xdce9f6, 0x1f5187),
        tint(0xf8ecc3, 0x6f5200),
        tint(0xe7e0f2, 0x58428a),
        tint(0xf8ddd5, 0x922f1c),
    ],
};

pub const DARK: Palette = Palette {
    paper: Rgb(0x1b201e),
    card: Rgb(0x232927),
    band: Rgb(0x2b322f),
    border: Rgb(0x3b4440),
    ink: Rgb(0xe7e6df),
    muted: Rgb(0xa0a8a2),
    accent: Rgb(0x7fc2aa),
    on_accent: Rgb(0x12201b),
    selected: Rgb(0x283d36),
    bad: Rgb(0xec906f),
    sidebar: tint(0x131715, 0xb9c1bb),
    sidebar_chosen: tint(0x2c3632, 0xffffff),
    warning: tint(0x43361a, 0xf1d193),
    danger: tint(0x4b2921, 0xf5b5a3),
    field: TerrainColours {
        open: Rgb(0x2f342a),
        rule: Rgb(0x474d3e),
        scrub: Rgb(0x34472c),
        rough: Rgb(0x494027),
        rock: Rgb(0x434644),
        water: Rgb(0x27414f),
        timber: Rgb(0xa88758),
        markers: MARKERS,
    },
    map: MapColours {
        land: Rgb(0x31352b),
        margin: Rgb(0x1b201e),
        sea: Rgb(0x1b2d39),
        shallows: Rgb(0x223a48),
        water_line: Rgb(0x4f7a90),
        river: Rgb(0x4f8bb0),
        sea_route: Rgb(0x76a8c6),
        hills: Rgb(0x524b31),
        hill_line: Rgb(0xa08c58),
        woods: Rgb(0x30472d),
        tree: Rgb(0x426b3a),
        tree_line: Rgb(0x7aa365),
        road: Rgb(0x5c4a2c),
        road_edge: Rgb(0xb3935f),
        dot: Rgb(0xc4bca6),
        halo: Rgb(0x22261f),
        selection: Rgb(0xb8901a),
    },
    table: TableColours {
        cloth: Rgb(0x6d8a54),
        hilltop: Rgb(0xaeab78),
        foliage: Rgb(0x32602f),
        earth: Rgb(0xa08b60),
        stone: Rgb(0x7e7c72),
        ..TABLE
    },
    on_side: Rgb(0x141816),
    sides: [
        Rgb(0xe89480),
        Rgb(0x8db8e8),
        Rgb(0x9fcf83),
        Rgb(0xbfa3e3),
        Rgb(0xe0bc66),
        Rgb(0xaab8bf),
    ],
    stages: [
        tint(0x2f4125, 0xb9dd9b),
        tint(0x24384e, 0xa8cbf0),
        tint(0x463c1b, 0xedd482),
        tint(0x3a3150, 0xcdbcf0),
        tint(0x4b2921, 0xf5b5a3),
    ],
};

impl Palette {
    /// The background of a row of the morale board. It is tinted more deeply the more that the row
    /// adds to or takes from a unit's rating.
    pub fn board_row(&self, modifier: i8) -> Rgb {
        const TINT_PER_POINT: f32 = 0.13;
        const DEEPEST_TINT: f32 = 0.5;

        let tint = if modifier < 0 { self.bad } else { self.accent };
        let depth = f32::from(modifier).abs() * TINT_PER_POINT;
        self.band.mixed_with(tint, depth.min(DEEPEST_TINT))
    }

    /// The colour of a side, by its index. The colours repeat after the sixth.
    pub fn side(&self, index: usize) -> Rgb {
        self.sides[index % self.sides.len()]
    }

    /// The colour of one of a campaign's sides, with one for text on it.
    pub fn side_tint(&self, colour: SideColour) -> Tint {
        match colour {
            SideColour::Usual(index) => Tint {
                background: self.side(index),
                ink: self.on_side,
            },
            SideColour::Picked(colour) => Rgb::from(colour).with_legible_ink(),
        }
    }

    /// The colours of a stage of experience, such as green or seasoned.
    pub fn stage(&self, stage: Stage) -> Tint {
        self.stages[stage as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_legible_on_any_colour_that_is_picked() {
        for number in (0..=0xffffff).step_by(4_099) {
            let tint = LIGHT.side_tint(SideColour::Picked(Colour(Rgb(number).channels())));
            assert_eq!(tint.background, Rgb(number));
            assert!(tint.background.contrast_with(tint.ink) >= 4.5, "{tint:x?}");
        }
    }

    #[test]
    fn all_text_meets_the_wcag_contrast_of_four_and_a_half() {
        for palette in [LIGHT, DARK] {
            let grounds = [palette.paper, palette.card, palette.band, palette.selected];
            let plain = grounds.into_iter().flat_map(|ground| {
                [palette.ink, palette.muted, palette.accent, palette.bad].map(|ink| Tint {
                    background: ground,
                    ink,
                })
            });
            let tints = [
                palette.sidebar,
                palette.warning,
                palette.danger,
                Tint {
                    background: palette.accent,
                    ink: palette.on_accent,
                },
            ];
            for tint in plain
                .chain(tints)
                .chain(palette.stages)
                .chain(
                    palette
                        .table
                        .commands
                        .as_flattened()
                        .iter()
                        .map(|&background| Tint {
                            background,
                            ink: palette.table.light,
                        }),
                )
                .chain(palette.sides.map(|ground| Tint {
                    background: ground,
                    ink: palette.on_side,
                }))
            {
                assert!(tint.background.contrast_with(tint.ink) >= 4.5, "{tint:x?}");
            }
        }
    }
}
