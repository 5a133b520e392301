//! `tchisla eval`.

use std::io::Write;

use tchisla_exact::NoValue;
use tchisla_expr::Expr;
use tchisla_parse::Answer;
use tchisla_teach::{MAX_STEPS, steps};
use tchisla_term::{Failure, Output, caret, counted};

use crate::arguments::Eval;

/// Whether the answer has a value in some reading.
pub fn run(arguments: &Eval) -> Result<bool, Failure> {
    let (rules, notation, text) =
        (arguments.rules.rules()?, arguments.notation.get(), arguments.answer.trim());
    let answer = Answer::parse(text, &rules).map_err(|error| Failure::unreadable(text, &error))?;
    if arguments.steps && answer.first().expr.operator_count() > MAX_STEPS {
        return Err(Failure::new(format!("--steps works answers of up to {MAX_STEPS} operators")));
    }
    let mut output = Output::open(None)?;
    let mut seen = Vec::new();
    for reading in answer.readings() {
        let result = tchisla_exact::evaluate(&reading.expr).map(|mut value| value.describe());
        if seen.contains(&result) {
            continue;
        }
        let (written, or) =
            (reading.expr.print(notation, &rules), if seen.is_empty() { "" } else { "or " });
        match &result {
            Ok(value) => {
                let equals = if value.exact.is_some() { "= " } else { "" };
                writeln!(output, "{or}{written} {equals}{value}")?;
                if arguments.steps {
                    for step in steps(&reading.expr) {
                        writeln!(output, "  {}", step.print(notation, &rules))?;
                    }
                }
            }
            Err(NoValue::Undecided(limit)) => {
                writeln!(output, "{or}{written} is undecided: {limit}")?
            }
            Err(NoValue::Undefined { cause, node }) => {
                writeln!(output, "{or}{written} is undefined")?;
                let lines = caret(text, reading.spans[*node].clone(), &cause.to_string());
                lines.iter().try_for_each(|line| writeln!(output, "  {line}"))?;
            }
        }
        seen.push(result);
    }
    writeln!(output, "{}", digits_used(&answer.first().expr))?;
    output.commit()?;
    Ok(seen.iter().any(Result::is_ok))
}

/// `5 digits: 2 (5 times)`, with each different digit listed.
fn digits_used(expr: &Expr) -> String {
    let written: String = expr.literals().map(|(_, literal)| literal.digits()).collect();
    let tally = ('0'..='9')
        .map(|digit| (digit, written.matches(digit).count()))
        .filter(|&(_, count)| count > 0);
    let tally: Vec<String> =
        tally.map(|(digit, count)| format!("{digit} ({})", counted(count, "time"))).collect();
    format!("{}: {}", counted(written.len(), "digit"), tally.join(", "))
}
