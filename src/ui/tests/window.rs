//! The whole program with no display: real events in, and the text on screen out.
//!
//! It is put together from `iced_test`'s parts, because its `Simulator` forgets the caret
//! between updates and runs no tasks.

use std::path::{Path, PathBuf};

use iced::advanced::widget::{Id, Operation, operation};
use iced::advanced::{clipboard, graphics, renderer::Headless};
use iced::futures::StreamExt;
use iced::futures::executor::block_on;
use iced::keyboard::key::Named;
use iced::keyboard::{self, Key, Modifiers};
use iced::{Event, Point, Rectangle, Renderer, Task, mouse};
use iced_test::runtime::user_interface::{Cache, UserInterface};
use iced_test::runtime::{self, task};
use iced_test::selector::{Candidate, Selector};
use iced_test::simulator;
use tempfile::TempDir;

use crate::campaign::{Campaign, State};
use crate::ui::app::workspace::Screen;
use crate::ui::app::{App, Launch, Message};
use crate::ui::preferences::UserFolders;
use crate::ui::{WINDOW_SIZE, settings};

/// The running program, with its own temporary folder and clipboard. Most methods return the
/// window, so that a test can chain its steps.
pub struct Window {
    pub folder: TempDir,
    pub clipboard: String,
    pub has_quit: bool,
    pub size: iced::Size,
    app: App,
    renderer: Renderer,
    cache: Cache,
    pointer: Point,
}

/// Keeps the preferences and the campaigns inside a test's folder.
fn home(folder: &Path) -> UserFolders {
    UserFolders {
        preferences_file: Some(folder.join("preferences.json")),
        campaigns: folder.join("Adjutant"),
    }
}

impl Window {
    /// Starts the program on its welcome screen.
    pub fn new() -> Self {
        let settings = settings();
        let folder = TempDir::new().unwrap();
        for font in settings.fonts {
            graphics::text::font_system()
                .write()
                .unwrap()
                .load_font(font);
        }
        let renderer = block_on(<Renderer as Headless>::new(
            settings.default_font,
            settings.default_text_size,
            Some("tiny-skia"),
        ))
        .unwrap();
        let (app, _) = App::new(home(folder.path()), Launch::default());
        Self {
            folder,
            clipboard: String::new(),
            has_quit: false,
            size: WINDOW_SIZE,
            app,
            renderer,
            cache: Cache::new(),
            pointer: Point::ORIGIN,
        }
    }

    /// Saves the campaign as `trial.campaign`, and opens it on the Roster screen.
    pub fn with(campaign: &Campaign) -> Self {
        let mut window = Self::new();
        crate::store::write_new(&window.path("trial.campaign"), campaign).unwrap();
        window
            .send(Message::Dropped(window.path("trial.campaign")))
            .go_to(Screen::Roster);
        window
    }

    /// Starts the program again, with no chance to put anything away.
    pub fn restart(&mut self) {
        self.app = App::new(home(self.folder.path()), Launch::default()).0;
        self.cache = Cache::new();
    }

    /// As from the command line. The task is not run until the first frame has been looked at.
    pub fn restart_with(&mut self, name: &str, first_frame: impl FnOnce(&mut Self)) -> &mut Self {
        self.restart();
        let task;
        (self.app, task) = App::new(
            home(self.folder.path()),
            Launch::begin(Some(self.path(name))),
        );
        first_frame(self);
        self.run(task);
        self
    }

    /// The path of a file in the test's folder.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn campaign(&self) -> &Campaign {
        self.app.workspace.as_ref().unwrap().document.campaign()
    }

    pub fn geometry(&self) -> crate::ui::geometry::Geometry {
        self.app.geometry()
    }

    /// Whether a frame leaves nothing to be drawn again, now or later.
    pub fn is_at_rest(&mut self) -> bool {
        let frame = [Event::Window(iced::window::Event::RedrawRequested(
            std::time::Instant::now(),
        ))];
        self.interface(|interface, renderer| {
            let (state, _) = interface.update(
                &frame,
                mouse::Cursor::Unavailable,
                renderer,
                &mut clipboard::Null,
                &mut Vec::new(),
            );
            matches!(
                state,
                runtime::user_interface::State::Updated {
                    redraw_request: iced::window::RedrawRequest::Wait,
                    ..
                }
            )
        })
    }

    /// The patches that the software renderer would repaint after something is done.
    pub fn repainted_by(&mut self, act: impl FnOnce(&mut Self) -> &mut Self) -> Vec<Rectangle> {
        let layers = |window: &mut Self| match &mut window.renderer {
            Renderer::Secondary(software) => software.layers().to_vec(),
            Renderer::Primary(_) => panic!("tests draw in software"),
        };
        let before = layers(self);
        let after = layers(act(self));
        let changed = graphics::damage::diff(
            &before,
            &after,
            |layer| vec![layer.bounds],
            iced_tiny_skia::Layer::damage,
        );
        graphics::damage::group(changed, Rectangle::with_size(WINDOW_SIZE))
    }

    pub fn state(&self) -> &State {
        self.campaign().state()
    }

    /// Lays the window out, and lends the result to `with`. Widgets keep their state between calls.
    fn interface<T>(
        &mut self,
        with: impl FnOnce(&mut UserInterface<Message, iced::Theme, Renderer>, &mut Renderer) -> T,
    ) -> T {
        let mut interface = UserInterface::build(
            self.app.view(),
            self.size,
            std::mem::take(&mut self.cache),
            &mut self.renderer,
        );
        let result = with(&mut interface, &mut self.renderer);
        self.cache = interface.into_cache();
        result
    }

    /// Gives the program a message, and runs the work that it starts to the end.
    pub fn send(&mut self, message: Message) -> &mut Self {
        let task = self.app.update(message);
        self.run(task);
        self
    }

    /// Sends all the messages before any work that they start has had time to finish.
    pub fn send_at_once(&mut self, messages: impl IntoIterator<Item = Message>) {
        let tasks: Vec<_> = messages
            .into_iter()
            .map(|message| self.app.update(message))
            .collect();
        for task in tasks {
            self.run(task);
        }
    }

    /// Runs a task to its end, in place of iced's runtime.
    fn run(&mut self, task: Task<Message>) {
        let Some(mut actions) = task::into_stream(task) else {
            return;
        };
        while let Some(action) = block_on(actions.next()) {
            match action {
                runtime::Action::Output(message) => _ = self.send(message),
                runtime::Action::Widget(operation) => self.operate(operation),
                runtime::Action::Clipboard(runtime::clipboard::Action::Read {
                    channel, ..
                }) => channel.send(Some(self.clipboard.clone())).unwrap(),
                runtime::Action::Clipboard(runtime::clipboard::Action::Write {
                    contents, ..
                }) => self.clipboard = contents,
                runtime::Action::Exit => self.has_quit = true,
                _ => {}
            }
        }
    }

    fn operate(&mut self, mut operation: Box<dyn Operation>) {
        self.interface(|interface, renderer| interface.operate(renderer, operation.as_mut()));
        if let operation::Outcome::Chain(next) = operation.finish() {
            self.operate(next);
        }
    }

    /// Delivers events within one frame, then draws the next.
    fn deliver(&mut self, events: impl IntoIterator<Item = Event>) -> &mut Self {
        let events = Vec::from_iter(events);
        let cursor = mouse::Cursor::Available(self.pointer);
        let mut messages = Vec::new();
        self.interface(|interface, renderer| {
            interface.update(
                &events,
                cursor,
                renderer,
                &mut clipboard::Null,
                &mut messages,
            )
        });
        for message in messages {
            self.send(message);
        }
        let theme = self.app.theme();
        self.interface(|interface, renderer| {
            interface.draw(renderer, &theme, &Default::default(), cursor)
        });
        self
    }

    /// Collects what `select` gives for each widget.
    fn find<T: Clone + Send + Sync + 'static>(
        &mut self,
        select: impl FnMut(Candidate<'_>) -> Option<T> + Send,
    ) -> Vec<T> {
        let mut search = select.find_all();
        self.interface(|interface, renderer| {
            interface.operate(renderer, &mut operation::black_box(&mut search))
        });
        if let operation::Outcome::Some(found) = search.finish() {
            found
        } else {
            Vec::new()
        }
    }

    /// Every text that is built, with where it is if it is in sight.
    pub fn texts(&mut self) -> Vec<(String, Option<Rectangle>)> {
        self.find(|candidate| match candidate {
            Candidate::Text {
                content,
                visible_bounds,
                ..
            } => Some((content.to_owned(), visible_bounds)),
            _ => None,
        })
    }

    /// The words that the layout has squeezed to next to nothing, or pushed past the right edge.
    pub fn crushed_texts(&mut self) -> Vec<String> {
        const NARROWEST_FOR_A_WORD: f32 = 24.0;

        let right_edge = self.size.width + 1.0;
        self.find(move |candidate| match candidate {
            Candidate::Text {
                content, bounds, ..
            } => {
                let is_squeezed =
                    content.chars().count() > 6 && bounds.width < NARROWEST_FOR_A_WORD;
                (is_squeezed || bounds.x + bounds.width > right_edge).then(|| content.to_owned())
            }
            _ => None,
        })
    }

    /// Whether any text contains these words, even one that is scrolled out of sight.
    pub fn shows(&mut self, words: &str) -> bool {
        self.texts().iter().any(|(text, _)| text.contains(words))
    }

    /// Fails the test unless some text contains these words.
    #[track_caller]
    pub fn expect(&mut self, words: &str) -> &mut Self {
        assert!(
            self.shows(words),
            "“{words}” is not among {:#?}",
            self.texts()
                .into_iter()
                .map(|(text, _)| text)
                .collect::<Vec<_>>()
        );
        self
    }

    /// The centre of the last text in sight that is exactly `label`.
    #[track_caller]
    pub fn locate(&mut self, label: &str) -> Point {
        let found = self
            .texts()
            .into_iter()
            .filter(|(text, _)| text == label)
            .filter_map(|(_, bounds)| bounds)
            .next_back();
        found
            .unwrap_or_else(|| panic!("“{label}” is not in sight"))
            .center()
    }

    /// The bounds of the box that has this id.
    #[track_caller]
    pub fn bounds_of(&mut self, id: &'static str) -> Rectangle {
        let id = Id::from(id);
        self.find(move |candidate| (candidate.id() == Some(&id)).then(|| candidate.bounds()))[0]
    }

    pub fn point_at(&mut self, position: Point) -> &mut Self {
        self.pointer = position;
        self.deliver([Event::Mouse(mouse::Event::CursorMoved { position })])
    }

    /// Clicks the last such text, which is the one on top.
    #[track_caller]
    pub fn click(&mut self, label: &str) -> &mut Self {
        self.click_with(Modifiers::empty(), label)
    }

    #[track_caller]
    pub fn click_with(&mut self, modifiers: Modifiers, label: &str) -> &mut Self {
        let position = self.locate(label);
        self.point_at(position)
            .deliver(held(modifiers, simulator::click()))
    }

    pub fn drag(&mut self, from: Point, to: Point) -> &mut Self {
        self.point_at(from)
            .deliver([Event::Mouse(mouse::Event::ButtonPressed(
                mouse::Button::Left,
            ))]);
        self.point_at(to)
            .deliver([Event::Mouse(mouse::Event::ButtonReleased(
                mouse::Button::Left,
            ))])
    }

    pub fn click_at(&mut self, position: Point) -> &mut Self {
        self.point_at(position).deliver(simulator::click())
    }

    /// Replaces the contents of the field that has this id. A form's field has its label as its id.
    #[track_caller]
    pub fn fill(&mut self, field: impl Into<Id>, text: &str) -> &mut Self {
        let id = field.into();
        let wanted = id.clone();
        assert!(
            !self
                .find(move |candidate| (candidate.id() == Some(&wanted)).then_some(()))
                .is_empty(),
            "there is no field {id:?}"
        );
        self.run(crate::ui::widget::focus(id));
        self.press(Named::Backspace).type_in(text)
    }

    /// All within one frame, as a quick typist would. `\t` is Tab and `\n` is Enter.
    pub fn type_in(&mut self, text: &str) -> &mut Self {
        self.deliver(text.chars().flat_map(|c| match c {
            '\t' => simulator::tap_key(Named::Tab, None).collect::<Vec<_>>(),
            '\n' => simulator::tap_key(Named::Enter, None).collect(),
            c => simulator::typewrite(&c.to_string()).collect(),
        }))
    }

    pub fn press(&mut self, key: Named) -> &mut Self {
        self.press_with(Modifiers::empty(), key)
    }

    pub fn press_with(&mut self, held_down: Modifiers, key: impl Into<Key>) -> &mut Self {
        let mut press = simulator::press_key(key, None);
        if let Event::Keyboard(keyboard::Event::KeyPressed { modifiers, .. }) = &mut press {
            *modifiers = held_down;
        }
        self.deliver(held(held_down, [press]))
    }

    /// Presses the shortcut that shows a screen.
    pub fn go_to(&mut self, screen: Screen) -> &mut Self {
        self.press_ctrl(&screen.number().to_string())
    }

    pub fn undo(&mut self) -> &mut Self {
        self.press_ctrl("z")
    }

    /// Presses a key with Ctrl, or with Command on a Mac.
    pub fn press_ctrl(&mut self, key: &str) -> &mut Self {
        self.press_with(Modifiers::COMMAND, Key::Character(key.into()))
    }

    /// Turns the mouse wheel. A positive number scrolls down.
    pub fn scroll(&mut self, notches: f32) -> &mut Self {
        self.deliver([Event::Mouse(mouse::Event::WheelScrolled {
            delta: mouse::ScrollDelta::Lines {
                x: 0.0,
                y: -notches,
            },
        })])
    }
}

/// Wraps events in the pressing and releasing of modifier keys.
fn held(
    modifiers: Modifiers,
    events: impl IntoIterator<Item = Event>,
) -> impl Iterator<Item = Event> {
    let change = |modifiers| {
        [Event::Keyboard(keyboard::Event::ModifiersChanged(
            modifiers,
        ))]
    };
    change(modifiers)
        .into_iter()
        .chain(events)
        .chain(change(Modifiers::empty()))
}
