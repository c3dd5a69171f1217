from trac.env import Environment
from trac.perm import PermissionSystem
from trac.ticket.model import Ticket

env = Environment("project")
# Trac's only login is HTTP authentication, which has no form to test.
PermissionSystem(env).grant_permission("anonymous", "TRAC_ADMIN")
for summary, kind, priority, component, milestone, owner in [
    ("Lamp flickers at dusk", "defect", "critical", "component1", "milestone1", "tester"),
    ("Repaint the gallery rail", "task", "minor", "component2", "milestone1", "editor"),
    ("Add a fog horn timer", "enhancement", "major", "component1", "milestone2", "reviewer"),
    ("Stair light is out", "defect", "trivial", "component2", "milestone2", "tester"),
    ("Replace the lens motor", "task", "blocker", "component1", "milestone3", "editor"),
]:
    ticket = Ticket(env)
    ticket.populate({"summary": summary, "type": kind, "priority": priority, "component": component})
    ticket.populate({"milestone": milestone, "owner": owner, "reporter": "tester", "status": "new"})
    ticket.insert()
