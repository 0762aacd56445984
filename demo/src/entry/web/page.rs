//! The elements of `index.html`, and the page's address and site.

use anyhow::{Error, Result, anyhow, ensure};
use wasm_bindgen_futures::JsFuture;
use web_sys::js_sys::{self, Array, Promise, Uint8Array};
use web_sys::wasm_bindgen::{JsCast, JsValue};
use web_sys::{
    Document, Element, HtmlCanvasElement, RequestInit, RequestMode, Response, UrlSearchParams,
    Window,
};

pub fn window() -> Window {
    web_sys::window().expect("the game runs in a page")
}

fn document() -> Document {
    window().document().expect("a page has a document")
}

fn element(id: &str) -> Element {
    document()
        .get_element_by_id(id)
        .expect("index.html has the element")
}

pub fn canvas() -> HtmlCanvasElement {
    element("game").unchecked_into()
}

/// Replaces the message. An empty one is hidden.
pub fn show_message(text: &str) {
    element("message").set_text_content(Some(text));
}

pub fn show_report(json: &str) {
    // iOS has no pointer lock, nor a function that ends it.
    if document().pointer_lock_element().is_some() {
        document().exit_pointer_lock();
    }
    element("report").set_text_content(Some(json));
}

/// The names and values in the page's query.
pub fn query() -> Vec<[String; 2]> {
    let query = window().location().search().unwrap_or_default();
    let pairs = UrlSearchParams::new_with_str(&query).expect("any text is a query");
    let as_texts = |pair: JsValue| {
        let pair = Array::from(&pair);
        [0, 1].map(|index| pair.get(index).as_string().unwrap_or_default())
    };
    Array::from(&pairs).iter().map(as_texts).collect()
}

/// Downloads a file, from the page's own site only.
pub async fn fetch(url: &str) -> Result<Vec<u8>> {
    let options = RequestInit::new();
    options.set_mode(RequestMode::SameOrigin);
    let request = window().fetch_with_str_and_init(url, &options);
    let response: Response = JsFuture::from(request)
        .await
        .map_err(js_error)?
        .unchecked_into();
    ensure!(response.ok(), "the server answered {}", response.status());
    let body = JsFuture::from(response.array_buffer().map_err(js_error)?).await;
    Ok(Uint8Array::new(&body.map_err(js_error)?).to_vec())
}

/// Lets the page draw and handle its events.
pub async fn next_turn() {
    let timeout = Promise::new(&mut |resolve, _| _ = window().set_timeout_with_callback(&resolve));
    let _ = JsFuture::from(timeout).await;
}

pub fn js_error(thrown: JsValue) -> Error {
    anyhow!("{}", thrown.unchecked_into::<js_sys::Error>().message())
}
