//! Turns rhai's errors into our own, at their place in the user's file.

use rhai::{AST, EvalAltResult, LexError, ParseError, ParseErrorType, Position};

use super::api::{METHODS, PROPERTIES};
use super::sandbox::{LONGEST_CHAIN, MOST_CALL_LEVELS};
use super::values::type_words;
use crate::diagnostic::{Argument, Diagnostic, Message, Span, is_word_part};
use crate::error::RunError;
use crate::model::{Model, byte_offset};

/// A message shows at most this many bytes of a thrown value.
const LONGEST_TEXT: usize = 400;

/// The word or sign at a position.
fn place(code: &Span, position: Position) -> Option<Span> {
    let text = code.text();
    let start = byte_offset(text, position)?.min(text.trim_end().len().saturating_sub(1));
    let rest = &text[text.floor_char_boundary(start)..];
    Some(code.part(start..start + rest.find(|c| !is_word_part(c)).unwrap_or(rest.len()).max(1)))
}

pub fn parsing(error: &ParseError, code: &Span) -> Diagnostic {
    let span = place(code, error.position()).unwrap_or_else(|| code.clone());
    habit(&span, code).unwrap_or_else(|| {
        let said = syntax(error.err_type(), span.text(), code);
        let is_vague = ["hooks-unexpected", "hooks-missing"].contains(&said.message().key());
        match error.err_type() {
            ParseErrorType::MissingToken(token, _)
                if token == ";"
                    && let Some(end) = end_of_line_before(&span, code) =>
            {
                error!("hooks-no-semicolon").at(&end).fix(&end, format!("{};", end.text()))
            }
            ParseErrorType::AssignmentToInvalidLHS(_) => said.at(&span).help(msg!("hooks-set-help")),
            _ if is_vague && said.advice().is_empty() => said.at(&span).help(form_of_statement(&span, code)),
            _ => said.at(&span),
        }
    })
}

/// The last sign of the line above, if `place` starts its own line and that one has no comment.
fn end_of_line_before(place: &Span, code: &Span) -> Option<Span> {
    let before = &code.text()[..place.range().start - code.range().start];
    let kept = before.trim_end();
    let is_plain = before[kept.len()..].contains('\n') && !kept.rsplit('\n').next()?.contains("//");
    is_plain.then_some(code.part(kept.len() - kept.chars().next_back()?.len_utf8()..kept.len()))
}

/// How rhai writes the sort of statement that `place` is in.
fn form_of_statement(place: &Span, code: &Span) -> Message {
    let before = &code.text()[..place.range().start - code.range().start];
    let statement = before.rsplit(['\n', '{', '}']).next().unwrap_or_default();
    let has = |word: &str| statement.split(|c| !is_word_part(c)).any(|other| other == word);
    if has("for") {
        msg!("hooks-for-help")
    } else if has("if") || has("while") {
        msg!("hooks-if-help")
    } else if place.text() == "\"" {
        msg!("hooks-text-help")
    } else {
        msg!("hooks-statement-help")
    }
}

/// rhai's words, and those of Python, C++ and JavaScript for them.
const HABITS: &[(&str, &[&str])] = &[
    ("fn", &["def", "function", "func", "void", "define", "fonction"]),
    ("let", &["var", "int", "float", "double", "auto", "bool"]),
    ("else if", &["elif", "elsif"]),
    ("!", &["not"]),
    ("&&", &["and"]),
    ("||", &["or"]),
    ("%", &["mod"]),
    ("true", &["True"]),
    ("false", &["False"]),
    ("()", &["None", "null"]),
];

/// Explains the word at `place`, or the one before it, if it is another language's.
fn habit(place: &Span, code: &Span) -> Option<Diagnostic> {
    let before = code.text()[..place.range().start - code.range().start].trim_end();
    let previous = code.part(before.trim_end_matches(is_word_part).len()..before.len());
    let explain = |word: &Span| {
        let (ours, _) = HABITS.iter().find(|(_, theirs)| theirs.contains(&word.text()))?;
        let error = error!("habit-rhai", theirs = word.text(), ours = *ours).at(word);
        let has_colon = word.rest_of_line().text().trim_end().ends_with(':');
        Some(if has_colon { error.help(msg!("habit-rhai-help")) } else { error.fix(word, *ours) })
    };
    let colon = || error!("syntax-habit-block", theirs = ":").at(place).help(msg!("habit-rhai-help"));
    let ends_line = place.rest_of_line().text().trim().is_empty();
    explain(&previous).or_else(|| explain(place)).or_else(|| (place.text() == ":" && ends_line).then(colon))
}

fn syntax(error: &ParseErrorType, word: &str, code: &Span) -> Diagnostic {
    use ParseErrorType as Type;
    let is_ours = ["and", "or", "not", "mod", "#"].contains(&word);
    match error {
        _ if ["eval", "import", "export"].contains(&word) => error!("hooks-forbidden", word = word),
        _ if is_ours => error!("hooks-unexpected", found = word).help(msg!("hooks-rhai-help")),
        _ if ["“", "”", "«", "»", "‘", "’"].contains(&word) => {
            error!("hooks-curly-quote", found = word)
        }
        Type::MissingToken(token, _) => error!("hooks-missing", wanted = token, found = word),
        Type::UnexpectedEOF => error!("hooks-cut-short"),
        Type::BadInput(LexError::UnterminatedString) => error!("syntax-open-string"),
        Type::BadInput(LexError::MalformedChar(_)) => error!("hooks-single-quotes"),
        Type::Reserved(name) if name == "spawn" => {
            error!("hooks-reserved", word = name).help(msg!("common-did-you-mean", name = "spawn_agents"))
        }
        Type::Reserved(name) => error!("hooks-reserved", word = name),
        Type::VariableUndefined(name) => unknown_variable(name, code),
        Type::ExprTooDeep => error!("hooks-long-chain", limit = LONGEST_CHAIN),
        Type::TooManyFunctions => error!("hooks-too-many-names"),
        Type::FnDuplicatedDefinition(name, _) => error!("hooks-defined-twice", name = name),
        Type::WrongFnDefinition => error!("hooks-inner-function"),
        Type::AssignmentToConstant(_) | Type::AssignmentToInvalidLHS(_) => error!("hooks-not-assignable"),
        _ => error!("hooks-unexpected", found = word),
    }
}

fn unknown_variable(name: &str, code: &Span) -> Diagnostic {
    if PROPERTIES.iter().any(|(known, _)| *known == name) {
        return error!("hooks-unknown-variable", name = name).respell(name, &format!("world.{name}"));
    }
    if ["console", "cout", "std", "System"].contains(&name) {
        return error!("hooks-unknown-variable", name = name).help(msg!("hooks-text-help"));
    }
    let words = code.text().split(|c| !is_word_part(c));
    error!("hooks-unknown-variable", name = name).suggest(name, words).help(msg!("hooks-variable-help"))
}

/// What to say instead of `error`, if its unknown variable is a name that `model` declares.
pub fn unquoted(error: &Diagnostic, model: &Model) -> Option<Diagnostic> {
    let span = error.span().filter(|_| error.message().key() == "hooks-unknown-variable")?;
    let (name, before) = (span.text(), span.source().text[..span.range().start].trim_end());
    let follows = |leads: &[&str]| leads.iter().any(|lead| before.ends_with(lead));
    // Whether quotes are all that it lacks, and how it is read otherwise.
    let (is_in_place, example) = if model.param(name).is_some() {
        (follows(&["param("]), format!("world.param(\"{name}\")"))
    } else if model.program.globals.iter().any(|global| global.name == name) {
        let rest = span.rest_of_line();
        let is_set = rest.text().trim_start_matches([' ', '+', '-', '*', '/']).starts_with("= ");
        let example = if is_set {
            format!("world.set_global(\"{name}\", …)")
        } else {
            format!("world.global(\"{name}\")")
        };
        (follows(&["global("]), example)
    } else if model.program.field(name).is_some() {
        (follows(&["field("]), format!("world.field(\"{name}\", x, y)"))
    } else if model.program.kind(name).is_some() {
        let method = if follows(&[" in"]) { "agents" } else { "count" };
        let leads = ["count(", "agents(", "agents_at(", "spawn_at(", "kind ==", "kind !="];
        (follows(&leads), format!("world.{method}(\"{name}\")"))
    } else {
        model.state(name)?;
        let is_set = follows(&[","]) && before.rsplit(['\n', ';']).next()?.contains("set_cell(");
        (is_set || follows(&["count(", ") ==", ") !="]), format!("world.count(\"{name}\")"))
    };
    let (error, quoted) = (error!("hooks-unquoted", name = name).at(span), format!("\"{name}\""));
    Some(if is_in_place {
        error.help(msg!("common-did-you-mean", name = &quoted)).fix(span, quoted)
    } else {
        error.help(msg!("compile-as-in", example = example))
    })
}

/// `fallback` is underlined when rhai knows no place.
pub fn running(error: &EvalAltResult, code: &Span, ast: &AST, fallback: &Span) -> RunError {
    use EvalAltResult as Error;
    let span = place(code, error.position()).unwrap_or_else(|| fallback.clone());
    let word = span.text();
    let diagnostic = match error {
        Error::ErrorInFunctionCall(_, _, inner, _) => return running(inner, code, ast, &span),
        Error::ErrorTerminated(error, _) | Error::ErrorRuntime(error, _) if error.is::<RunError>() => {
            match error.clone().try_cast() {
                Some(RunError::Failed(error)) => error,
                _ => return RunError::Interrupted,
            }
        }
        Error::ErrorRuntime(thrown, _) => {
            let text = thrown.to_string();
            error!("hooks-thrown", text = &text[..text.floor_char_boundary(LONGEST_TEXT)])
        }
        Error::ErrorVariableNotFound(name, _) => unknown_variable(name, code),
        Error::ErrorFunctionNotFound(signature, _) => unknown_function(signature, ast),
        Error::ErrorDotExpr(detail, _) if detail.contains("'World'") => unknown_property(word),
        Error::ErrorDotExpr(detail, _) => {
            let owner = type_words(detail.rsplit('\'').nth(1).unwrap_or_default());
            let is_list = owner.key() == "hooks-a-list";
            let error = error!("hooks-no-property", owner = owner, name = word);
            if is_list { error.help(msg!("hooks-list-help")) } else { error }
        }
        Error::ErrorMismatchDataType(wanted, found, _) | Error::ErrorMismatchOutputType(wanted, found, _) => {
            error!("hooks-mismatch", wanted = type_words(wanted), found = type_words(found))
        }
        Error::ErrorIndexingType(..) => error!("hooks-not-indexable"),
        Error::ErrorArrayBounds(length, index, _)
        | Error::ErrorStringBounds(length, index, _)
        | Error::ErrorBitFieldBounds(length, index, _) => {
            error!("hooks-index", index = *index, length = *length)
        }
        Error::ErrorFor(_) => error!("hooks-not-iterable"),
        Error::ErrorAssignmentToConstant(..) | Error::ErrorNonPureMethodCallOnConstant(..) => {
            error!("hooks-not-assignable")
        }
        Error::ErrorArithmetic(detail, _) if detail.contains("by zero") => error!("world-division-by-zero"),
        Error::ErrorArithmetic(detail, _) if detail.contains("overflow") => error!("hooks-not-finite"),
        Error::ErrorStackOverflow(_) => error!("hooks-recursion", limit = MOST_CALL_LEVELS),
        Error::ErrorTooManyVariables(_) => error!("hooks-too-many-names"),
        other => {
            let detail = other.to_string();
            error!("hooks-other", detail = detail.split(" (line ").next().unwrap_or_default())
        }
    };
    diagnostic.or_at(&span).into()
}

fn world_names() -> impl Iterator<Item = &'static str> {
    PROPERTIES.iter().map(|(name, _)| *name).chain(METHODS.iter().map(|method| method.name))
}

fn unknown_property(name: &str) -> Diagnostic {
    if PROPERTIES.iter().any(|(known, _)| *known == name) {
        return error!("hooks-read-only", name = name);
    }
    let error = error!("hooks-no-property", owner = msg!("common-the-world"), name = name);
    let offers = msg!("hooks-world-help", names = Argument::all(world_names()));
    // Any looser, and a kind's name would pass for one of the world's: `sheep` for `step`.
    let near = world_names().filter(|known| strsim::osa_distance(name, known) <= name.len() / 4);
    error.suggest(name, near).help(msg!("hooks-declared-help", name = name)).help(offers)
}

/// rhai gives a signature such as `+ ((), i64)`.
fn unknown_function(signature: &str, ast: &AST) -> Diagnostic {
    let (name, types) = signature.split_once(" (").unwrap_or((signature, ""));
    let types: Vec<_> = types.strip_suffix(')').unwrap_or(types).split(", ").collect();
    if let Some(function) = ast.iter_functions().find(|function| function.name == name) {
        return error!("hooks-usage", usage = format!("{name}({})", function.params.join(", ")));
    }
    let error = match types[..] {
        ["World", ..] if PROPERTIES.iter().any(|(known, _)| *known == name) => {
            return error!("hooks-usage", usage = format!("world.{name}"));
        }
        ["World", ..] => error!("hooks-unknown-function", name = name),
        [left, right] if !name.starts_with(is_word_part) => {
            error!("hooks-operator", sign = name, left = type_words(left), right = type_words(right))
        }
        [""] => error!("hooks-unknown-function", name = name),
        _ => error!("hooks-unknown-function-for", name = name, first = type_words(types[0])),
    };
    if types.contains(&"()") {
        error.help(msg!("hooks-nothing-help"))
    } else if world_names().any(|known| known == name) {
        error.help(msg!("common-did-you-mean", name = format!("world.{name}")))
    } else {
        let own = ast.iter_functions().map(|function| function.name);
        // To read and to change are one letter apart.
        let known = own.chain(world_names().map(|name| name as &str));
        let error =
            error.suggest(name, known.filter(|known| !(name.starts_with("get") && known.starts_with("set"))));
        match (types[0], type_words(types[0]).key()) {
            _ if name == "range" => error.help(msg!("hooks-for-help")),
            ("World", _) => error.help(msg!("hooks-world-help", names = Argument::all(world_names()))),
            (_, "hooks-an-agent") => error.help(msg!("hooks-agent-help")),
            (_, "hooks-a-list") => error.help(msg!("hooks-list-help")),
            _ => error,
        }
    }
}
