//! Makes up the names of a generated theatre's towns, by joining a beginning to an ending.

use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

/// What the names of the towns sound like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
pub enum Language {
    English,
    French,
    German,
    Spanish,
    Latin,
}

impl Language {
    /// The beginnings and the endings, each separated by spaces. There are enough of them for the
    /// largest theatre.
    fn parts(self) -> [&'static str; 2] {
        match self {
            Self::English => [
                "Ash Black Brad Brom Cald Chel Cran Dun Elm Fair Farn Glen Hart Haw Kings Lang \
                 Marl Mill Nor Oak Pen Red Sand Shel Stan Thorn Wal Wey Whit Win",
                "bury by bridge combe don field ford ham ley minster stead stow ton wick worth",
            ],
            Self::French => [
                "Aube Beau Belle Bois Champ Char Château Clair Cour Dam Fleur Fon Gran Haute \
                 Long Mar Mire Mont Neu Pierre Pont Riche Roche Sau Som Tour Val Vau Ver Ville",
                "bourg court fort gny lieu lac mont nay ray ville vaux zac lles rive ssy",
            ],
            Self::German => [
                "Alten Birken Blanken Eber Eichen Falken Frei Fried Grün Hagen Hoch Königs \
                 Lauter Lichten Linden Marien Mühl Neu Ober Raben Reichen Rosen Roth Schön \
                 Stein Tann Unter Wald Weiden Wolfs",
                "au bach berg brück burg dorf feld furt hausen heim hof kirchen rode stadt thal",
            ],
            Self::Spanish => [
                "Alba Alca Alme Ara Bena Cala Campo Casa Castro Fuente Guada Hino Mira Monte \
                 Nava Oli Peña Piedra Puebla Puente Río Sala Santa Sierra Tala Torre Valde Vega \
                 Villa Zara",
                "blanca cruz flor franca gosa jara longa luna mayor mora nueva real rosa seca verde",
            ],
            Self::Latin => [
                "Aqu Arr Aug Ben Brund Cal Camp Cars Clus Corf Fan Faes Flor Herd Lan Luc Mant \
                 Nar Nol Ost Plac Pomp Rav Sen Sut Tar Tib Tusc Ven Vol",
                "ae anum aria ellae entia entum etium ia icum ina inium olum ona ulum urnum",
            ],
        }
    }

    /// So many different names. No beginning is used again until all have been used.
    pub(super) fn names(self, count: usize, random: &mut ChaCha8Rng) -> Vec<String> {
        let [beginnings, endings] = self.parts().map(|parts| {
            let mut parts: Vec<&str> = parts.split_whitespace().collect();
            parts.shuffle(random);
            parts
        });
        let name = |index: usize| {
            let round = index / beginnings.len();
            let beginning = index % beginnings.len();
            format!(
                "{}{}",
                beginnings[beginning],
                endings[(beginning + round) % endings.len()]
            )
        };
        (0..count).map(name).collect()
    }
}
