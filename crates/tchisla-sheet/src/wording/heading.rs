//! What the heading of a column, or the name of a field, says that it holds.

use super::arithmetic::has_digit;
use super::label::{Label, label};
use super::vocabulary::{Words, words};

/// Where several columns have one role, the lowest rank is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    Name(u8),
    FirstName,
    LastName,
    Email,
    Id,
    Class,
    Which(u8),
    Digit,
    Answer(u8),
    Count,
    Status,
    Rules,
    Verdict,
    Time,
    /// Points, feedback, the teacher's own solution and the like.
    Remark,
    Unknown,
    Blank,
}

/// The rank of a column that may only number the questions.
pub(crate) const NUMBERING: u8 = 3;

/// The rank of a name that several may share.
pub(crate) const TEAM: u8 = 5;

static FILLERS: Words = Words::new(
    "your my the a of s what whats is please enter type write give here full optional required \
     address text used",
);

/// Each heading is written without its fillers and spaces.
static ROLES: [(Words, Role); 24] = [
    (Words::new("candidate candidates candidatename"), Role::Name(0)),
    (
        Words::new(
            "student students studentname pupil pupils pupilname learner child childname player \
             playername interviewee applicant participant contestant respondent person who \
             whoareyou schüler élève alumno",
        ),
        Role::Name(1),
    ),
    (
        Words::new(
            "name names firstandlastname firstlastname namefirstandlast nameandsurname displayname nickname initials handle nom nombre nome naam",
        ),
        Role::Name(2),
    ),
    (
        Words::new(
            "author speaker sender from by submittedby model modelname llm agent bot solver",
        ),
        Role::Name(3),
    ),
    (Words::new("team teamname"), Role::Name(TEAM)),
    (Words::new("firstname first givenname forename vorname prénom"), Role::FirstName),
    (Words::new("lastname last surname familyname nachname"), Role::LastName),
    (Words::new("email mail emails studentemail schoolemail username user login"), Role::Email),
    (
        Words::new(
            "studentid studentnumber studentno pupilid candidateid candidatenumber userid idnumber rollnumber rollno",
        ),
        Role::Id,
    ),
    (Words::new("class classname section period group homeroom table pair"), Role::Class),
    (
        Words::new(
            "target targets targetnumber targetvalue goal make tomake numbertomake makenumber",
        ),
        Role::Which(0),
    ),
    (Words::new("puzzle puzzles"), Role::Which(1)),
    (Words::new("number numbers num zahl"), Role::Which(2)),
    (
        Words::new("question questions problem prompt task challenge q no nr"),
        Role::Which(NUMBERING),
    ),
    (Words::new("digit digittouse usedigit using"), Role::Digit),
    (
        Words::new("answer answers finalanswer ans attempt try antwort réponse respuesta"),
        Role::Answer(0),
    ),
    (
        Words::new(
            "expression expressions expr equation formula calculation response responses submission \
             numbersentence modelresponse modeloutput filteredresps",
        ),
        Role::Answer(1),
    ),
    (
        Words::new(
            "solution solutions output completion prediction pred generation generated resps reply result sum \
             working workingout work message content lösung",
        ),
        Role::Answer(2),
    ),
    (Words::new("count"), Role::Count),
    (Words::new("status"), Role::Status),
    (Words::new("rules"), Role::Rules),
    (Words::new("verdict"), Role::Verdict),
    (
        Words::new(
            "timestamp time date datetime starttime completiontime lastmodifiedtime submitted submittedat zeitstempel",
        ),
        Role::Time,
    ),
    (
        Words::new(
            "points point totalpoints score totalscore total marks grade feedback quizfeedback \
             comment comments note notes remarks hint hints id level difficulty round seconds \
             correct check value digits best bestanswer exampleanswer example key file line",
        ),
        Role::Remark,
    ),
];

/// A heading with `name` and one of these is not the candidate's.
static OTHERS: Words =
    Words::new("teacher school class file puzzle test quiz parent partner sheet task problem form");

/// Beside a word for `answer`, these say that it is the candidate's.
pub(crate) static OWNERS: Words = Words::new(
    "student students pupil pupils candidate player child learner their your my given submitted",
);

static SOLUTIONS: Words = Words::new(
    "correctanswer correctanswers correctsolution rightanswer rightanswers modelanswer modelanswers \
     modelsolution expected expectedanswer expectedoutput reference referenceanswer \
     referencesolution canonicalsolution gold goldanswer groundtruth truth answerkey markscheme",
);

fn squeezed(text: &str) -> String {
    words(text).filter(|word| !FILLERS.has(word)).collect()
}

fn listed(text: &str) -> Option<Role> {
    let joined = squeezed(text);
    let ranked = |word: &str| ROLES.iter().find(|(headings, _)| headings.has(word)).map(|it| it.1);
    let owned = || {
        let mut others = words(text).filter(|word| !FILLERS.has(word) && !OWNERS.has(word));
        let (word, None) = (others.next()?, others.next()) else { return None };
        matches!(ranked(word), Some(Role::Answer(_))).then_some(Role::Answer(0))
    };
    ranked(&joined).or_else(|| SOLUTIONS.has(&joined).then_some(Role::Remark)).or_else(owned)
}

/// Whether a heading, or a lead such as `Correct answer:`, is that of the teacher's solution.
pub(crate) fn is_solution(text: &str) -> bool {
    SOLUTIONS.has(&squeezed(text))
}

/// `Ada points`, `Teacher's solution`, `Checked by`.
fn is_marking(heading: &str) -> bool {
    static ENDS: Words = Words::new("points score marks feedback key");
    static STARTS: Words = Words::new("checked marked graded time duration");
    let (first, last) =
        (words(heading).next().unwrap_or_default(), words(heading).next_back().unwrap_or_default());
    let is_teachers = first.eq_ignore_ascii_case("teacher");
    !has_digit(heading) && (is_teachers || STARTS.has(first) || ENDS.has(last) && last != "Key")
}

/// Forms add `Points - Make 7` and `Make 7 [Score]` beside each question, and teachers
/// `Make 7 feedback`. But `Make 7 (2 points)` is the question itself.
fn marks_a_question(heading: &str) -> bool {
    static MARKS: Words = Words::new("points score marks feedback comment comments");
    let heading = heading.trim();
    // Without its last word, `Q1: 2 points` would ask for 2.
    let is_same_kind = |own: Label| label(heading).is_none_or(|whole| whole.kind == own.kind);
    let is_beside_label =
        |word, rest: &str| MARKS.has(word) && label(rest.trim()).is_some_and(is_same_kind);
    // In `Make 7 (hint: use 44)` the word only leads up to advice.
    let is_advice = |part: &str| heading.contains(&format!("({part}:")) && !MARKS.has(part);
    parts(heading).any(|part| is_remark(part) && !is_advice(part))
        || heading.split_once(' ').is_some_and(|(first, rest)| is_beside_label(first, rest))
        || heading.rsplit_once(' ').is_some_and(|(rest, last)| is_beside_label(last, rest))
}

fn is_remark(part: &str) -> bool {
    !has_digit(part) && listed(part) == Some(Role::Remark)
}

fn parts(heading: &str) -> impl Iterator<Item = &str> {
    heading.split(" - ").flat_map(|part| part.split(['[', '(', ':']))
}

pub(crate) fn role(heading: &str) -> Role {
    match heading.trim() {
        "" => return Role::Blank,
        "#" => return Role::Which(NUMBERING),
        _ if has_digit(heading) && marks_a_question(heading) => return Role::Remark,
        _ => {}
    }
    let sentences = || parts(heading).flat_map(|part| part.split(['\n', '?']));
    let is_aside = || sentences().any(is_remark) || is_marking(heading);
    let is_name = words(heading).any(|word| word.eq_ignore_ascii_case("name"))
        && !words(heading).any(|word| OTHERS.has(word));
    listed(heading)
        .or_else(|| listed(sentences().next()?))
        .or_else(|| is_aside().then_some(Role::Remark))
        .unwrap_or(if is_name { Role::Name(4) } else { Role::Unknown })
}

/// The puzzle that a heading asks. Conditions, advice and examples may follow it.
pub(crate) fn asked(heading: &str) -> Option<Label> {
    static CLAUSES: Words = Words::new("in without but using with if");
    if !has_digit(heading) || marks_a_question(heading) {
        return None;
    }
    let heading = heading.trim_end_matches(['=', '?', '_', ' ']);
    let is_end = |&(at, mark): &(usize, &str)| {
        let rest = &heading[at + 1..];
        match mark {
            "(" => true,
            " " => {
                words(rest).next().is_some_and(|word| rest.starts_with(word) && CLAUSES.has(word))
            }
            _ => !rest.starts_with(|c: char| c.is_ascii_digit()),
        }
    };
    let marks = heading.rmatch_indices(['(', '\n', '.', '?', ',', ' ']);
    let ends =
        marks.filter(is_end).map(|(at, _)| at).filter(|_| heading.contains(char::is_alphabetic));
    label(heading).or_else(|| {
        ends.take(20).find_map(|end| {
            label(&heading[..end]).filter(|label| label.kind == super::label::Kind::Certain)
        })
    })
}
