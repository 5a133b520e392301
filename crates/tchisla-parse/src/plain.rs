//! The tokens of an answer that has only digits and the plainest signs. Sheets hold such answers
//! by the hundred thousand, and the grammar took a third of the time to grade them.

use tchisla_expr::{BinaryOp, Literal, Rules};

use crate::token::{Bracket, Token, Tokens, factorials};

/// What the grammar would give, or `None` for it to decide: on any other character, or any fault.
pub(crate) fn tokens(text: &str, rules: &Rules) -> Option<Tokens> {
    let (mut tokens, mut start, mut after_operand) =
        (Tokens::with_capacity(text.len().min(64)), 0, false);
    while let Some(first) = text[start..].chars().next() {
        let is_run = first.is_ascii_digit() || first == '!';
        let run = text[start..]
            .bytes()
            .take_while(|&byte| if first == '!' { byte == b'!' } else { byte.is_ascii_digit() });
        let span = start..start + if is_run { run.count() } else { first.len_utf8() };
        start = span.end;
        let token = match (first, after_operand) {
            (' ', _) => continue,
            ('!', true) => {
                let ops = factorials(&text[span.clone()], rules);
                tokens.extend(ops.map(|op| (Token::Postfix(op), span.clone())));
                continue;
            }
            ('0'..='9', false) => Token::Number(Literal::new(text[span.clone()].into(), 0, 0)?),
            ('(', _) => Token::Open(Bracket::Round),
            (')', true) => Token::Close(Bracket::Round),
            ('√', _) => Token::Radical,
            ('+', _) => Token::Infix(BinaryOp::Add),
            ('-', _) => Token::Infix(BinaryOp::Sub),
            ('*' | '×', true) => Token::Infix(BinaryOp::Mul),
            ('/' | '÷', true) => Token::Infix(BinaryOp::Div),
            ('^', true) => Token::Infix(BinaryOp::Pow),
            _ => return None,
        };
        after_operand = matches!(token, Token::Number(_) | Token::Close(_));
        tokens.push((token, span));
    }
    after_operand.then_some(tokens)
}

#[cfg(test)]
mod tests {
    use tchisla_expr::{Feature, Rules};

    use crate::token::grammar_tokens;

    #[test]
    fn every_short_text_gets_the_tokens_of_the_grammar() {
        let (signs, rules) = (
            ['4', ' ', '!', '(', ')', '√', '+', '-', '*', '÷', '^', '.'],
            Rules::default().allow(Feature::DoubleFactorial),
        );
        let mut plain = 0;
        for number in 0..signs.len().pow(5) {
            let text: String =
                (0..5).map(|place| signs[number / signs.len().pow(place) % signs.len()]).collect();
            if let Some(tokens) = super::tokens(&text, &rules) {
                assert_eq!(Ok(tokens), grammar_tokens(&text, &rules), "{text}");
                plain += 1;
            }
        }
        assert!(plain > 1000);
    }
}
