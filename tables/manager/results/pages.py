from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tables.core.actor import Actor
from tables.manager.readers import for_managers


@for_managers
def first_page(request: HttpRequest, actor: Actor) -> HttpResponse:
    return render(request, "manager/base.html")
