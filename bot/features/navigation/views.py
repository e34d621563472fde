"""Short lessons, for /help."""

from bot.features.drills.views.help_topics import BIAS_TOPICS

TOPICS: dict[str, tuple[str, ...]] = {
    "percentiles": (
        "For a number or a date, give three estimates: low, best guess and high.",
        "P10 is your low one: you would be surprised, 1 time in 10, by a truth below it. P90 is "
        "your high one, with the same chance of a truth above it. P50 is your best guess: above "
        "and below feel equally likely.",
        "So the truth should land between P10 and P90 8 times in 10. Most people manage about 5. "
        "Start from a range that is absurdly wide, and narrow it only for a reason.",
    ),
    "calibration": (
        "You are calibrated when things that you call 70% likely happen 7 times in 10, and your "
        "ranges catch the truth 8 times in 10.",
        "The chart sets how sure you were (across) against how often it happened (up). Dots on "
        "the dashed line are perfect, and dots in the blue band could be luck. Below the band you "
        "were too sure; above it, too timid.",
        "Each bar is one of your ranges, all drawn the same size. A dot is a truth inside it, and "
        "a cross is one outside.",
        "I name a bias only when luck is an unlikely explanation, which takes 10 to 50 questions. "
        "Before that I may mention an early sign.",
    ),
    "brier": (
        "The Brier score is your squared error, summed over the options: 0 is perfect, 2 is worst.",
        "On a yes/no question 50% always earns 0.5. Saying 80% earns 0.08 if it happens and 1.28 "
        "if it does not.",
        "Your best strategy is to say what you believe: shading a number up or down costs you "
        "in the long run.",
    ),
    "cb": (
        "Confidence bias (CB) runs from -1 to +1, and comes from the slope of your fitted line.",
        "Above 0 you are surer than your record supports: move probabilities towards even odds, "
        "and widen your ranges. Below 0 you know more than you let on.",
        "With few answers it swings widely, so trust the verdict over its sign.",
    ),
    "db": (
        "Direction bias (DB) runs from -1 to +1, and comes from your number and date answers.",
        "Above 0 your estimates run high; below 0, low. When a question says whether high is "
        "good (stake:value) or bad (stake:cost), I can tell optimism from pessimism.",
        "It means little until your ranges also show a confidence bias, so until then I say how "
        "often the truth fell below your middle estimate.",
    ),
    "lookups": (
        "Training measures one thing: how well your feeling of certainty matches your knowledge.",
        "Look an answer up and you are certain and right, which says nothing about the times that "
        "you must estimate. A wild guess with an honestly wide range is a perfect training answer.",
    ),
    "points": (
        "Higher is better, and the way to earn most is to say what you really believe.",
        "On a yes/no question, 80% on the truth earns +42, and on the wrong side -78. Even odds "
        "earn 0.",
        "A range earns up to +50. One that holds the truth never loses points, and earns more the "
        "narrower it is. A near miss still earns some, and a far one costs a lot.",
    ),
    "overconfidence": (
        "Overconfidence is being surprised more often than your numbers allow. Most people are.",
        "For a range, treat each end as a question of its own: would you really bet 9 to 1 that "
        "the truth is above your P10? For a probability, name one way that you could be wrong.",
    ),
    "underconfidence": (
        "Underconfidence is being right more often than you claim: your 60% comes true 80% of the "
        "time, or the truth almost never leaves your range.",
        "It feels safe, but it hides what you know from those who rely on you. When your evidence "
        "all points one way, let the number say so.",
    ),
    "optimism": (
        "Optimism is a lean towards the good outcome: costs and delays too low, gains too high. "
        "Pessimism is the reverse.",
        "Before thinking about this case, ask how similar ones turned out, and start from there. "
        "Mark your questions stake:value or stake:cost, and I can measure your lean.",
    ),
    "logscore": (
        "The log score is the average of -ln(the chance that you gave to what happened). 0 is "
        "perfect, and 50% on a yes/no question earns 0.69.",
        "It punishes a confident miss far harder than the Brier does, so keep 99% for things that "
        "truly fail once in a hundred.",
    ),
    "ece": (
        "Expected calibration error (ECE) is the average gap between what you said and how often "
        "it came true. 0.08 means 8 points off.",
        "Luck alone makes it large while you have few answers, so compare records of like size.",
    ),
    "auroc": (
        "AUROC is how often you gave more to something that happened than to something that did "
        "not. 0.5 is chance, and 1 is perfect.",
        "It measures knowledge, not calibration: stretching all your numbers leaves it unchanged.",
    ),
    "murphy": (
        "Murphy's terms split a yes/no Brier into three: how unpredictable the questions were "
        "(uncertainty), how well you told them apart (resolution), and your miscalibration "
        "(reliability).",
        "Training lowers the last. Only knowing more raises resolution.",
    ),
    "coverage": (
        "Coverage is how often the truth fell between your P10 and P90. Aim for 80%.",
        "Well under that, widen your ranges. Well over it, you can afford to narrow them.",
    ),
    "pinball": (
        "Pinball loss charges each percentile for its distance from the truth, and nine times as "
        "much when the truth passes your P10 or P90 on the outside.",
        "It is in the question's own unit, so compare it only between like questions.",
    ),
    "relative": (
        "A board ranks by relative score: each day, your score less the median of everyone "
        "forecasting that day, averaged over all the question's days.",
        "Below 0 beats the crowd. Days before your first answer count as 0, so neither picking "
        "easy questions nor answering at the last moment gains much.",
    ),
    "hiding": (
        "Seeing a colleague's number pulls yours towards it, so answers are hidden.",
        "With hide:answered, the default, you can see the crowd once you have answered; looking "
        "on your first day makes that day's answer final. With hide:close nobody sees it until "
        "the close, and with hide:no everybody does. Resolution shows everything.",
    ),
}
TOPICS |= {name: (*TOPICS.get(name, ()), *more) for name, more in BIAS_TOPICS.items()}
