from django.contrib.auth.models import User
from django.core.management import call_command
from machina.apps.forum.models import Forum
from machina.apps.forum_conversation.forum_polls.models import TopicPoll
from machina.apps.forum_conversation.models import Post, Topic

tester = User.objects.get(username="tester")
reviewer = User.objects.create_user("reviewer")
editor = User.objects.create_user("editor")
club = Forum.objects.create(name="Club", type=Forum.FORUM_CAT)
for name in ("Rides", "Workshop", "Marketplace"):
    Forum.objects.create(name=name, type=Forum.FORUM_POST, parent=club)

for name, subject, poster, content, approved in (
    ("Rides", "Sunday loop", tester, "We leave at nine.", True),
    ("Rides", "Summer tour", reviewer, "Where shall we go?", True),
    ("Rides", "Night ride", editor, "Bring lights.", True),
    ("Rides", "Selling a tandem", editor, "Hardly used.", True),
    ("Workshop", "Squeaky brakes", reviewer, "They squeal in the rain.", True),
    ("Workshop", "Tubeless tyres", editor, "Are they worth it?", True),
    ("Workshop", "Winter tyres", reviewer, "Studs or none?", True),
    ("Marketplace", "Panniers for sale", reviewer, "Two, in red.", True),
    ("Marketplace", "Cheap watches", editor, "Best prices.", True),
    ("Marketplace", "Child seat wanted", reviewer, "For a rear rack.", False),
    ("Marketplace", "Win a prize", editor, "Everybody wins.", False),
):
    forum = Forum.objects.get(name=name)
    topic = Topic.objects.create(
        forum=forum, poster=poster, subject=subject, type=Topic.TOPIC_POST, status=Topic.TOPIC_UNLOCKED
    )
    Post.objects.create(topic=topic, poster=poster, subject=subject, content=content, approved=approved)

poll = TopicPoll.objects.create(topic=Topic.objects.get(subject="Summer tour"), question="Which region?", max_options=1)
for text in ("Brittany", "Black Forest", "Tuscany"):
    poll.options.create(text=text)
call_command("update_index", verbosity=0)
