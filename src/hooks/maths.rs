//! Maths that gives the same bits on every platform, and takes integers and whole floats for each other.

use rhai::{Dynamic, Engine};

use super::call::{Answer, Call};
use super::values;

type Function = fn(f64) -> f64;

const FUNCTIONS: [(&str, Function); 19] = [
    ("sin", libm::sin),
    ("cos", libm::cos),
    ("tan", libm::tan),
    ("asin", libm::asin),
    ("acos", libm::acos),
    ("atan", libm::atan),
    ("sinh", libm::sinh),
    ("cosh", libm::cosh),
    ("tanh", libm::tanh),
    ("asinh", libm::asinh),
    ("acosh", libm::acosh),
    ("atanh", libm::atanh),
    ("exp", libm::exp),
    ("ln", libm::log),
    ("log", libm::log10),
    ("sqrt", libm::sqrt),
    ("floor", libm::floor),
    ("ceiling", libm::ceil),
    ("round", libm::round),
];

pub fn register(engine: &mut Engine) {
    for (name, function) in FUNCTIONS {
        engine.register_fn(name, function).register_fn(name, move |x: i64| function(x as f64));
    }
    // Between two integers, `**` and the ranges stay rhai's.
    with_a_float(engine, "**", libm::pow);
    with_a_float(engine, "..", |low, high| Answer::Ok(whole(low)?..whole(high)?));
    with_a_float(engine, "..=", |low, high| Answer::Ok(whole(low)?..=whole(high)?));
    type OfTwo = fn(f64, f64) -> f64;
    let binary: [(_, OfTwo); 3] =
        [("atan", libm::atan2), ("hypot", libm::hypot), ("log", |x, base| libm::log(x) / libm::log(base))];
    for (name, function) in binary {
        with_a_float(engine, name, function);
        engine.register_fn(name, move |x: i64, y: i64| function(x as f64, y as f64));
    }
    engine
        .register_fn("**=", |x: &mut f64, y: f64| *x = libm::pow(*x, y))
        .register_fn("**=", |x: &mut f64, y: i64| *x = libm::pow(*x, y as f64));
}

fn whole(number: f64) -> Answer<i64> {
    Call::with(|_| Ok(values::whole(&number.into())?))
}

/// What a function of two numbers gives.
trait Reply {
    fn reply(self) -> Answer<Dynamic>;
}

impl Reply for f64 {
    fn reply(self) -> Answer<Dynamic> {
        Ok(self.into())
    }
}

impl<T: Into<Dynamic>> Reply for Answer<T> {
    fn reply(self) -> Answer<Dynamic> {
        self.map(T::into)
    }
}

fn with_a_float<T: Reply + 'static>(engine: &mut Engine, name: &str, function: fn(f64, f64) -> T) {
    engine
        .register_fn(name, move |x: f64, y: f64| function(x, y).reply())
        .register_fn(name, move |x: f64, y: i64| function(x, y as f64).reply())
        .register_fn(name, move |x: i64, y: f64| function(x as f64, y).reply());
}
