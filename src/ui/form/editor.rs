//! Builds a form that edits a struct, such as one of the rule tables.
//!
//! Each field is bound to one part of the struct by a closure that borrows that part. The closure
//! is used twice: to fill the field at first, and to write the answer into a copy of the struct.
//!
//! ```text
//! let read_pace = BoundFields::build(&mut fields, pace, |form| {
//!     form.number("For a battle", 0..=99, |pace| &mut pace.battle_days.0);
//! });
//! ```

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use strum::VariantArray;

use super::field::Width;
use super::fields::{FieldError, Fields, Input, ReadAnswers, optional};

/// Writes some of a form's answers into the value that is being edited.
type Setter<T> = Box<dyn Fn(&Fields, &mut T) -> Result<(), FieldError>>;

/// Adds fields that are bound to the parts of a `T`.
pub struct BoundFields<'a, T> {
    pub fields: &'a mut Fields,
    /// The value before it is edited.
    pub original: T,
    setters: Vec<Setter<T>>,
}

/// One row of a grid that edits a list.
struct GridRow<Item, Key> {
    /// The row's first field. If it is left empty, the row is dropped.
    key: Input<Option<Key>>,
    read_item: ReadAnswers<Item>,
}

impl<'a, T: Clone + 'static> BoundFields<'a, T> {
    /// Lets `add_fields` bind fields to the parts of `original`, and returns the function that
    /// reads the edited value.
    pub fn build(
        fields: &'a mut Fields,
        original: T,
        add_fields: impl FnOnce(&mut Self),
    ) -> ReadAnswers<T> {
        let mut bound = Self {
            fields,
            original,
            setters: Vec::new(),
        };
        add_fields(&mut bound);

        let original = bound.original;
        let setters = bound.setters;
        Box::new(move |answers| {
            let mut edited = original.clone();
            for set in &setters {
                set(answers, &mut edited)?;
            }
            Ok(edited)
        })
    }

    /// Sets the width of the fields that follow.
    pub fn width(&mut self, width: Width) -> &mut Self {
        self.fields.width(width);
        self
    }

    /// Adds a heading, and sets the width of the fields under it.
    pub fn heading(&mut self, text: &str, width: Width) -> &mut Self {
        self.fields.heading(text).width(width);
        self
    }

    /// Adds a step that changes the edited value, after the fields so far have been written to it.
    pub fn on_read(
        &mut self,
        set: impl Fn(&Fields, &mut T) -> Result<(), FieldError> + 'static,
    ) -> &mut Self {
        self.setters.push(Box::new(set));
        self
    }

    /// Binds a part to any kind of field. `add_field` is given the part's original value.
    pub fn bind<Part: Clone + 'static>(
        &mut self,
        part: impl Fn(&mut T) -> &mut Part + 'static,
        add_field: impl FnOnce(&mut Fields, Part) -> Input<Part>,
    ) -> &mut Self {
        let input = add_field(self.fields, part(&mut self.original).clone());
        self.on_read(move |answers, edited| {
            *part(edited) = input.get(answers)?;
            Ok(())
        })
    }

    /// Binds a whole number to a field that refuses any outside a range.
    pub fn number<Part>(
        &mut self,
        label: &str,
        range: RangeInclusive<Part>,
        part: impl Fn(&mut T) -> &mut Part + 'static,
    ) -> &mut Self
    where
        Part: TryFrom<i64> + Into<i64> + Copy + PartialOrd + Display + 'static,
    {
        self.bind(part, |fields, number| fields.number(label, number, range))
    }

    /// Binds anything that can be printed and parsed to a one-line field.
    pub fn value<Part>(
        &mut self,
        label: &str,
        part: impl Fn(&mut T) -> &mut Part + 'static,
    ) -> &mut Self
    where
        Part: FromStr<Err: Display> + Display + Clone + 'static,
    {
        self.bind(part, |fields, value| fields.value(label, value))
    }

    pub fn tick_box(
        &mut self,
        label: &str,
        part: impl Fn(&mut T) -> &mut bool + 'static,
    ) -> &mut Self {
        self.bind(part, |fields, is_ticked| fields.tick_box(label, is_ticked))
    }

    /// Binds an enum to a drop-down list of its variants.
    pub fn variant<Part>(
        &mut self,
        label: &str,
        part: impl Fn(&mut T) -> &mut Part + 'static,
    ) -> &mut Self
    where
        Part: VariantArray + Display + Copy + PartialEq,
    {
        self.bind(part, |fields, variant| fields.variant(label, variant))
    }

    /// Lets `add_fields` bind fields to the parts of a struct that is itself a part.
    pub fn within<Part: Clone + 'static>(
        &mut self,
        part: impl Fn(&mut T) -> &mut Part + 'static,
        add_fields: impl FnOnce(&mut BoundFields<Part>),
    ) -> &mut Self {
        let read_part =
            BoundFields::build(self.fields, part(&mut self.original).clone(), add_fields);
        self.on_read(move |answers, edited| {
            *part(edited) = read_part(answers)?;
            Ok(())
        })
    }

    /// Binds a list to a grid, with a row for each item.
    ///
    /// A row's first field is the item's `key`, and `add_fields` adds the others. Emptying a key
    /// removes its row. A spare row at the top adds an item once it is given a key. The list
    /// must start with at least one item, and the form refuses to leave it with none.
    pub fn grid<Item: Clone + 'static, Key: FromStr<Err: Display> + Display + 'static>(
        &mut self,
        list: impl Fn(&mut T) -> &mut Vec<Item> + 'static,
        key_label: &str,
        key_width: Width,
        key: fn(&mut Item) -> &mut Key,
        add_fields: impl Fn(&mut BoundFields<Item>),
    ) -> &mut Self {
        let items = list(&mut self.original).clone();
        // The spare row starts as a copy of the first, without its key.
        let spare = items.first().cloned();

        let mut rows = Vec::new();
        for (index, mut item) in spare.into_iter().chain(items).enumerate() {
            let is_spare = index == 0;
            let text = if is_spare {
                String::new()
            } else {
                key(&mut item).to_string()
            };
            let placeholder = if is_spare { "Add a row…" } else { "Removed" };

            self.fields.grid_row(Some(index)).width(key_width);
            rows.push(GridRow {
                key: self
                    .fields
                    .parsed(key_label, text, placeholder, optional(Key::from_str)),
                read_item: BoundFields::build(self.fields, item, &add_fields),
            });
        }
        self.fields.grid_row(None);

        self.on_read(move |answers, edited| {
            let items = list(edited);
            items.clear();
            for row in &rows {
                if let Some(typed_key) = row.key.get(answers)? {
                    let mut item = (row.read_item)(answers)?;
                    *key(&mut item) = typed_key;
                    items.push(item);
                }
            }

            match rows.first() {
                Some(spare) if items.is_empty() => Err(spare.key.error("keep at least one row")),
                _ => Ok(()),
            }
        })
    }
}
