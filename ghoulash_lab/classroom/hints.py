"""A hint for each usual slip. None holds a number, so none can give an answer away."""

from ghoulash_lab.language import marked

# The paper game.
HIT = marked("Did you count the hit as a wound? Only the misses hurt.")
CAREFUL = marked("This shooter never names a zone twice. What does that do to the later shots?")
FORGETFUL = marked("This shooter may name a zone again, so a miss rules nothing out.")
MISSES_COUNT = marked("Use what the misses have told you. Where can the weak spot still be?")
GET_THERE = marked("That is the chance once you reach that shot. You also have to get there.")
FAVOURITES = marked("This hider has favourites, so the zones are not equally likely.")
ORDER = marked("Look again at the order of the shots. Which zone comes first?")
COST = marked("Look again at what each miss costs.")
LAST_WOUND = marked("The wound that fills the meter already kills.")
OLD_WOUNDS = marked("Remember the wounds that are already on the meter.")
EARLIER_DEATHS = marked("A death at an earlier Ghoul counts too.")

# The card game.
TIE = marked("Did you count a tie as a win? A tie loses.")
PUT_BACK = marked("Did you put the cards back? Each card dealt leaves the deck smaller.")
CHALLENGE = marked("That holds if nobody challenges. What can an opponent take off?")
COMBAT = marked("Your Initial Combat is added to your cards.")
PARRY = marked("Each Parry cancels one card of the challenge.")

# Any question.
AT_LEAST = marked("“At least” includes the number itself. “More than” would not.")
AT_MOST = marked("“At most” includes the number itself. “Fewer than” would not.")
NOT_EXACTLY = marked("That covers one case only. Which other cases count?")
EXACTLY = marked("That covers more cases than were asked for. Which one case is wanted?")
WEIGH = marked("The outcomes are not equally likely. Weigh each by its chance.")
ADD_VARIANCES = marked("For separate battles the variances add. Standard deviations do not.")
ROOT = marked("Variance or standard deviation? One is the square of the other.")
ABOUT_THE_MEAN = marked("Variance measures distances from the mean, not from zero.")
OPPOSITE = marked("Read the question again: which event does it ask about, and which did you find?")
SQUARE_ROOT_LAW = marked("The spread of an average shrinks with the square root of the count.")
ROUND_UP = marked("Would that many be quite enough? Think which way to round.")
ANY_ORDER = marked("That is the chance of one order. In how many orders can it happen?")
