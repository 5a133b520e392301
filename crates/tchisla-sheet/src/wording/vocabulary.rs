//! The words by which sheets are understood. Headings of columns have theirs in `heading.rs`.

use std::sync::OnceLock;

use hashbrown::HashSet;

/// A set of words, which matches in any letter case.
pub(crate) struct Words {
    list: &'static str,
    set: OnceLock<HashSet<&'static [u8]>>,
}

impl Words {
    pub(crate) const fn new(list: &'static str) -> Self {
        Self { list, set: OnceLock::new() }
    }

    pub(crate) fn has(&self, word: &str) -> bool {
        let set =
            self.set.get_or_init(|| self.list.split_whitespace().map(str::as_bytes).collect());
        let mut buffer = [0; 32];
        match buffer.get_mut(..word.len()).filter(|_| word.is_ascii()) {
            // Most words are plain, and every one is looked up many times.
            Some(lower) => {
                lower.copy_from_slice(word.as_bytes());
                lower.make_ascii_lowercase();
                set.contains(&*lower)
            }
            None => set.contains(word.to_lowercase().as_bytes()),
        }
    }
}

/// The runs of letters in a text.
pub(crate) fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty())
}

/// They stand before their operand.
pub(crate) static FUNCTIONS: Words =
    Words::new("sqrt sq square root fac fact factorial factdouble pow power gamma γ frac dfrac");
/// They stand between two.
pub(crate) static OPERATORS: Words = Words::new("plus minus times divided multiplied cdot div");
/// They follow theirs.
pub(crate) static SUFFIXES: Words = Words::new("factorial squared cubed recurring percent");

pub(crate) const DIGIT_NAMES: [[&str; 2]; 9] = [
    ["one", "ones"],
    ["two", "twos"],
    ["three", "threes"],
    ["four", "fours"],
    ["five", "fives"],
    ["six", "sixes"],
    ["seven", "sevens"],
    ["eight", "eights"],
    ["nine", "nines"],
];

/// The number after one of these is a target.
pub(crate) static MAKE: Words = Words::new(
    "make making makes target goal reach create express obtain produce build form represent get \
     write solve equal equals faire obtenir mache bilde hacer haz obtener",
);
/// The number after one of these is the digit.
pub(crate) static USING: Words = Words::new("digit digits with using use from only just");
/// The number after one of these only counts.
pub(crate) static COUNTER: Words = Words::new(
    "q qn question puzzle problem task exercise ex no nr item round part level section challenge \
     answer solution attempt try step option method",
);
/// The number before one of these is an amount.
pub(crate) static UNITS: Words =
    Words::new("digit digits copies point points pt pts mark marks minutes min");
/// These may stand between such a word and its number.
pub(crate) static ARTICLES: Words = Words::new("the number value of a an exactly is");
/// These may be in a label, and say nothing.
pub(crate) static LABEL_FILLERS: Words =
    Words::new("for to your my expression and s fewest few as possible bonus");

/// They lead up to an answer, as in `I think it is`.
pub(crate) static LEAD_INS: Words = Words::new(
    "i we got get did have think found it its s is was the my our a answer ans final best solution \
     expression result so thus therefore hence then and also or maybe one way try how about here \
     that this would be return correct another",
);

/// They move on to another puzzle, as in `OK, now try 5`.
pub(crate) static MOVING_ON: Words = Words::new("now next try about today new onto");
/// These may stand beside them.
pub(crate) static PATTER: Words = Words::new(
    "ok okay good great do up one is how what let lets s the our number target and for right on to",
);

/// With one of these anyone in a chat may propose a puzzle.
pub(crate) static INVITATIONS: Words = Words::new("turn next please we ok okay");

/// No name has any of these.
pub(crate) static NEVER_IN_NAMES: Words = Words::new(
    "the is are was here there this that these with using and for from what how your you it its \
     answer answers solution solutions puzzle puzzles question questions problem problems quiz \
     worksheet homework assignment maths math mathematics challenge make target targets number \
     numbers digit digits fours tchisla expression expressions result results responses rules \
     instructions school thanks thank hello think got found please let note notes attempt \
     class grade year teacher total score working exercise exercises hi hey dear regards sent only ones \
     addition subtraction multiplication division roots powers factorials decimals fractions operations",
);
/// No name is made of these alone.
pub(crate) static COMMON: Words = Words::new(
    "sheet tabelle feuil feuille hoja foglio blad planilha arkusz ark лист table page tab round \
     part week day level section step set block term period lesson unit task test exam form \
     response data export book workbook untitled copy new old main summary key my our mine of \
     to in on at by so no ok okay yes also then or but well done good great nice sure \
     best final first second third last next other another extra bonus more easy medium hard \
     harder hardest tricky difficult beginner advanced warm up starter extension practice \
     work try option method alternative alternatively check hint tip comment explanation reason \
     proof verification calculation evaluation evaluate value output input error warning info debug \
     date time subject title topic due name names marks points grid list ans sol eq equation \
     formula therefore thus hence finally now edit update correction oops wait actually maybe sorry \
     ps nb re cc cheers allowed correct incorrect right wrong excellent perfect close nearly \
     feedback absent bye \
     zero one two three four five six seven eight nine ten template readme stdin submission submissions",
);
/// Alone on a line or a worksheet's tab these are dates, though a speaker may have such a name.
pub(crate) static DAYS: Words = Words::new(
    "monday tuesday wednesday thursday friday saturday sunday mon tue wed thu fri today morning \
     afternoon feb mar apr jul aug sep oct nov dec january february march july september october \
     november december",
);
/// Beside an expression, these would change its value.
pub(crate) static SCALES: Words = Words::new(
    "half twice double triple third quarter cube negative inverse reciprocal floor ceiling round \
     rounded log ln mod choose add subtract divide multiply take less more not",
);
/// Months of the year, as dates abbreviate them.
pub(crate) static MONTHS: Words = Words::new("jan feb mar apr may jun jul aug sep oct nov dec");
/// The small words of names, such as in `Ludwig van Beethoven`.
pub(crate) static PARTICLES: Words = Words::new("van von de der den da di del la le al el bin ibn");
/// In a talk with a chat bot, both sides speak for the file's owner.
pub(crate) static HOSTS: Words = Words::new("user assistant human ai bot system you me");
/// What they say is no candidate's work, and the next line is not theirs.
pub(crate) static ASIDES: Words = Words::new("teacher example examples e.g. e.g eg sample");
/// A teacher writes them beside an answer.
pub(crate) static MARKING: Words = Words::new("wrong incorrect no nearly close the it");
/// With a number, these name pupils who work together.
pub(crate) static GROUPS: Words = Words::new("table group team pair");
/// Before a colon these are names in a chat, and elsewhere short for `solution` and `answer`.
pub(crate) static NAMES_IN_CHATS: Words = Words::new("sol ans page");
/// Rows that sum up the others.
pub(crate) static TOTALS: Words =
    Words::new("total totals sum average mean median score points marks count");
/// A column with one of these in its heading describes the answers, though its cells look like names.
pub(crate) static ABOUT_ANSWERS: Words = Words::new(
    "method methods strategy trick operation operations operator operators topic type kind \
     category tag tags how why explanation reason confidence rating preset colour color day",
);
/// The name before one of these did the work, as in `what Ada got`.
pub(crate) static DID: Words =
    Words::new("got wrote did found sent had has made gave came answered tried submitted handed");
/// These may stand around such a name.
pub(crate) static PRESENTING: Words = Words::new(
    "here heres s is are what this that these those and now next then finally also below the \
     following up with in me us ok okay so answer answers solution solutions work turn go",
);
/// What stands under one of these, in place of a name, only shows how to answer.
pub(crate) static EXAMPLES: Words = Words::new("example examples e.g. e.g");
/// The same goes for a worksheet with one of these in its name.
pub(crate) static GUIDES: Words = Words::new("instructions directions rules readme");
