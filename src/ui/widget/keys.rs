//! A widget that gives one part of the window its keyboard shortcuts, and moves the caret between
//! that part's fields.
//!
//! The caret is moved inside the widget, and not by sending a message. A message would arrive a
//! frame late, and a quick typist's next digits would land in the wrong field.

use iced::advanced::Renderer as _;
use iced::advanced::widget::operation::Focusable;
use iced::advanced::widget::{Operation, Tree, tree};
use iced::advanced::{Clipboard, Layout, Shell, Widget, layout, overlay, renderer};
use iced::keyboard::key::Named;
use iced::keyboard::{self, Key};
use iced::{Element, Event, Length, Rectangle, Renderer, Size, Theme, Vector, mouse};

use super::focus::{Direction, FieldSurvey, Focus, SelectAll, TabStop};
use super::key_press::KeyPress;
use crate::ui::theme;

type KeyHandler<'a, Message> = Box<dyn Fn(&KeyPress) -> Option<Message> + 'a>;

/// Some content with a keyboard handler. The methods that set each flag say what it does.
pub struct WithKeys<'a, Message> {
    content: Element<'a, Message>,
    on_key: KeyHandler<'a, Message>,
    has_tab_order: bool,
    has_grid_keys: bool,
    captures_all_keys: bool,
    is_a_tab_stop: bool,
}

/// Gives some content a keyboard handler. `on_key` sees each key first, and if it gives a message
/// the content never sees that key.
pub fn with_keys<'a, Message>(
    content: impl Into<Element<'a, Message>>,
    on_key: impl Fn(&KeyPress) -> Option<Message> + 'a,
) -> WithKeys<'a, Message> {
    WithKeys {
        content: content.into(),
        on_key: Box::new(on_key),
        has_tab_order: false,
        has_grid_keys: false,
        captures_all_keys: false,
        is_a_tab_stop: false,
    }
}

impl<Message> WithKeys<'_, Message> {
    /// Makes Tab and Shift+Tab go round the fields inside.
    pub fn with_tab_order(self) -> Self {
        Self {
            has_tab_order: true,
            ..self
        }
    }

    /// Makes Enter and the arrows move down and up a column of fields. At the column's end they go
    /// to `on_key` instead.
    pub fn with_grid_keys(self) -> Self {
        Self {
            has_grid_keys: true,
            ..self
        }
    }

    /// Lets Tab reach content that cannot take the caret itself, such as a tick box.
    pub fn tab_stop(self) -> Self {
        Self {
            is_a_tab_stop: true,
            ..self
        }
    }

    /// Stops every key from reaching the widgets that lie under this one, as a dialog must.
    pub fn capturing_all_keys(self) -> Self {
        Self {
            captures_all_keys: true,
            ..self
        }
    }

    fn survey_fields(
        &mut self,
        tree: &mut Tree,
        layout: Layout<'_>,
        renderer: &Renderer,
    ) -> FieldSurvey {
        let mut survey = FieldSurvey::default();
        self.operate(tree, layout, renderer, &mut survey);
        survey
    }

    /// Puts the caret in the field with these bounds, and selects its text.
    fn focus(
        &mut self,
        field: Rectangle,
        tree: &mut Tree,
        layout: Layout<'_>,
        renderer: &Renderer,
        shell: &mut Shell<'_, Message>,
    ) {
        self.operate(tree, layout, renderer, &mut Focus(field));
        self.operate(tree, layout, renderer, &mut SelectAll(field));
        shell.request_redraw();
        shell.capture_event();
    }

    /// The field that a key moves to in a grid, if it moves to any.
    fn grid_destination(&self, press: &KeyPress, survey: &FieldSurvey) -> Option<Rectangle> {
        match press.named().filter(|_| !press.modifiers.command())? {
            Named::Enter if self.has_grid_keys && press.modifiers.shift() => {
                survey.next_in_column(Direction::Up)
            }
            Named::Enter if self.has_grid_keys => survey.next_in_column(Direction::Down),
            Named::ArrowDown if self.has_grid_keys => survey.next_in_column(Direction::Down),
            Named::ArrowUp if self.has_grid_keys => survey.next_in_column(Direction::Up),
            _ => None,
        }
    }
}

impl<Message> Widget<Message, Theme, Renderer> for WithKeys<'_, Message> {
    fn tag(&self) -> tree::Tag {
        tree::Tag::of::<TabStop>()
    }

    fn state(&self) -> tree::State {
        tree::State::new(TabStop::default())
    }

    fn children(&self) -> Vec<Tree> {
        vec![Tree::new(&self.content)]
    }

    fn diff(&self, tree: &mut Tree) {
        tree.diff_children(std::slice::from_ref(&self.content));
    }

    fn size(&self) -> Size<Length> {
        self.content.as_widget().size()
    }

    fn layout(
        &mut self,
        tree: &mut Tree,
        renderer: &Renderer,
        limits: &layout::Limits,
    ) -> layout::Node {
        self.content
            .as_widget_mut()
            .layout(&mut tree.children[0], renderer, limits)
    }

    fn operate(
        &mut self,
        tree: &mut Tree,
        layout: Layout<'_>,
        renderer: &Renderer,
        operation: &mut dyn Operation,
    ) {
        if self.is_a_tab_stop {
            operation.focusable(None, layout.bounds(), tree.state.downcast_mut::<TabStop>());
        }
        self.content
            .as_widget_mut()
            .operate(&mut tree.children[0], layout, renderer, operation);
    }

    fn update(
        &mut self,
        tree: &mut Tree,
        event: &Event,
        layout: Layout<'_>,
        cursor: mouse::Cursor,
        renderer: &Renderer,
        clipboard: &mut dyn Clipboard,
        shell: &mut Shell<'_, Message>,
        viewport: &Rectangle,
    ) {
        if let Event::Keyboard(keyboard::Event::KeyPressed {
            key,
            physical_key,
            modifiers,
            text,
            ..
        }) = event
        {
            let survey = self.survey_fields(tree, layout, renderer);
            let mut press = KeyPress::new(key, *physical_key, *modifiers, text.as_deref());
            press.is_in_a_field = survey.is_typing();
            if matches!(press.named(), Some(Named::Escape | Named::Enter))
                && self
                    .overlay(tree, layout, renderer, viewport, Vector::ZERO)
                    .is_some()
            {
                // An open drop-down list ignores keys, so it is closed with a click outside it.
                let click = Event::Mouse(mouse::Event::ButtonPressed(mouse::Button::Left));
                self.update(
                    tree,
                    &click,
                    layout,
                    mouse::Cursor::Unavailable,
                    renderer,
                    clipboard,
                    shell,
                    viewport,
                );
                shell.request_redraw();
                return shell.capture_event();
            }
            if let Some(field) = self.grid_destination(&press, &survey) {
                return self.focus(field, tree, layout, renderer, shell);
            }
            if let Some(message) = (self.on_key)(&press) {
                shell.publish(message);
                return shell.capture_event();
            }
        }
        self.content.as_widget_mut().update(
            &mut tree.children[0],
            event,
            layout,
            cursor,
            renderer,
            clipboard,
            shell,
            viewport,
        );
        match event {
            Event::Mouse(mouse::Event::ButtonPressed(_)) => {
                tree.state.downcast_mut::<TabStop>().unfocus()
            }
            // Tab is handled after the content has seen it, which may use it to complete a word.
            Event::Keyboard(keyboard::Event::KeyPressed {
                key: Key::Named(Named::Tab),
                modifiers,
                ..
            }) if self.has_tab_order && !shell.is_event_captured() => {
                if let Some(field) = self
                    .survey_fields(tree, layout, renderer)
                    .next_field(modifiers.shift())
                {
                    self.focus(field, tree, layout, renderer, shell);
                }
            }
            _ => {}
        }
        if self.captures_all_keys
            && matches!(event, Event::Keyboard(keyboard::Event::KeyPressed { .. }))
        {
            shell.capture_event();
        }
    }

    fn mouse_interaction(
        &self,
        tree: &Tree,
        layout: Layout<'_>,
        cursor: mouse::Cursor,
        viewport: &Rectangle,
        renderer: &Renderer,
    ) -> mouse::Interaction {
        self.content.as_widget().mouse_interaction(
            &tree.children[0],
            layout,
            cursor,
            viewport,
            renderer,
        )
    }

    fn draw(
        &self,
        tree: &Tree,
        renderer: &mut Renderer,
        theme: &Theme,
        style: &renderer::Style,
        layout: Layout<'_>,
        cursor: mouse::Cursor,
        viewport: &Rectangle,
    ) {
        self.content.as_widget().draw(
            &tree.children[0],
            renderer,
            theme,
            style,
            layout,
            cursor,
            viewport,
        );
        if tree.state.downcast_ref::<TabStop>().is_focused() {
            let border = iced::border::rounded(6)
                .width(2)
                .color(theme::colour(theme::palette(theme).accent));
            renderer.fill_quad(
                renderer::Quad {
                    bounds: layout.bounds().expand(1),
                    border,
                    ..renderer::Quad::default()
                },
                iced::Color::TRANSPARENT,
            );
        }
    }

    fn overlay<'b>(
        &'b mut self,
        tree: &'b mut Tree,
        layout: Layout<'b>,
        renderer: &Renderer,
        viewport: &Rectangle,
        translation: Vector,
    ) -> Option<overlay::Element<'b, Message, Theme, Renderer>> {
        self.content.as_widget_mut().overlay(
            &mut tree.children[0],
            layout,
            renderer,
            viewport,
            translation,
        )
    }
}

impl<'a, Message: 'a> From<WithKeys<'a, Message>> for Element<'a, Message> {
    fn from(keys: WithKeys<'a, Message>) -> Self {
        Self::new(keys)
    }
}
