"""The count room's pages. A box's buy-ins stay hidden until it has been counted."""

from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from tables.access.pages import allow
from tables.access.scope import within
from tables.cage import drops
from tables.core.actor import Actor, Role
from tables.forms.responses import form_page
from tables.models import Count, Drop
from tables.pit.forms.tray import DropForm

MOST_LISTED = 200


@allow(Role.COUNT_ROOM)
def desk(request: HttpRequest, actor: Actor) -> HttpResponse:
    is_replaced = Exists(Drop.objects.filter(closer=OuterRef("closer"), id__gt=OuterRef("id")))
    counted = Drop.objects.filter(within(actor.tables), ~is_replaced)
    context = {
        "boxes": drops.uncounted_boxes(actor.tables)[:MOST_LISTED],
        "counted": counted.select_related("closer").order_by("-id")[:MOST_LISTED],
    }
    return render(request, "pit/count_room.html", context)


@allow(Role.COUNT_ROOM)
def box(request: HttpRequest, actor: Actor, table_code: str, count_id: int) -> HttpResponse:
    closer = get_object_or_404(Count, table_id=table_code, id=count_id, kind=Count.Kind.CLOSER)
    form = DropForm(request, actor, closer)
    if form.is_done():
        return redirect("count-room")
    return form_page(request, "pit/drop_box", form, count=closer, drops=closer.drops.order_by("id"))
